// The server holds the game. These scripts only connect, count down and give feedback.
import "./address.js";
import "./aiming.js";
import "./announcer.js";
import "./clock.js";
import "./controls.js";
import "./covers.js";
import "./family.js";
import "./fit.js";
import "./moments.js";
import "./places.js";
import "./quiz.js";
import "./senses.js";
import "./stillness.js";
import "./typed-moves.js";
import "./voice.js";
import "./writing.js";
