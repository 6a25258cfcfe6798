// Every sound is made here, from notes and noise. There are no recordings.
let audio = null;

// Browsers allow sound only after a touch.
for (const touch of ["pointerup", "keydown", "click"]) {
  addEventListener(touch, wakeAudio, true);
}

function wakeAudio() {
  audio ??= new AudioContext();
  audio.resume();
}

const pitch = (semitones) => 440 * 2 ** (semitones / 12);

function fade(source, at, length, loudness, ...filters) {
  const start = audio.currentTime + at;
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.001, start + length);
  [...filters, volume, audio.destination].reduce((from, to) => from.connect(to), source);
  source.start(start);
  source.stop(start + length);
}

function tone(note, { at = 0, length = 0.3, type = "triangle", loudness = 0.2, slide = 0 } = {}) {
  const source = new OscillatorNode(audio, { frequency: pitch(note), type });
  const start = audio.currentTime + at;
  source.frequency.setValueAtTime(pitch(note), start).exponentialRampToValueAtTime(pitch(note + slide), start + length);
  fade(source, at, length, loudness);
}

function noise(frequency, { at = 0, length = 0.08, loudness = 0.3 } = {}) {
  const buffer = audio.createBuffer(1, length * audio.sampleRate, audio.sampleRate);
  buffer.getChannelData(0).set(Array.from({ length: buffer.length }, () => Math.random() * 2 - 1));
  fade(
    new AudioBufferSourceNode(audio, { buffer }),
    at,
    length,
    loudness,
    new BiquadFilterNode(audio, { type: "bandpass", frequency }),
  );
}

const tune = (notes, gap, options) => () => notes.forEach((note, index) => tone(note, { ...options, at: index * gap }));
const rattle = (count, gap, frequency) => () => {
  for (let beat = 0; beat < count; beat++) noise(frequency, { at: beat * gap, loudness: 0.2 + (0.4 * beat) / count });
};

const SOUNDS = {
  turn: tune([7, 12], 0.11),
  arrive: tune([3, 7, 10], 0.09),
  lesson: tune([5, 12], 0.12, { type: "sine", length: 0.6 }),
  roll: rattle(5, 0.07, 1800),
  draw: () => noise(3000, { length: 0.25 }),
  own: tune([5, 6, 9, 10, 12], 0.08),
  drumroll: rattle(26, 0.055, 260),
  right: tune([3, 7, 10, 15], 0.08, { length: 0.5 }),
  wrong: tune([-12, -17], 0.22, { type: "sawtooth", loudness: 0.1, length: 0.45, slide: -1 }),
  cards: rattle(4, 0.09, 3500),
  plop: () => tone(-2, { type: "sine", length: 0.18, slide: -20, loudness: 0.35 }),
  flush: () =>
    [900, 600, 350].forEach((frequency, index) => noise(frequency, { at: index * 0.25, length: 0.9, loudness: 0.6 })),
  buried: tune([-9, -10, -11, -16], 0.28, { type: "sawtooth", loudness: 0.1, length: 0.5 }),
  ghost: tune([0, 5], 0.35, { type: "sine", length: 0.9, slide: 7 }),
  tide: () => tone(-17, { type: "sine", length: 1.2, slide: 14, loudness: 0.4 }),
  battle: tune([-5, -5, 2, 7], 0.13, { type: "square", loudness: 0.07 }),
  count: () => tone(3, { type: "square", length: 0.2, loudness: 0.08 }),
  beat: () => tone(15, { type: "square", length: 0.12, loudness: 0.06 }),
  perform: tune([0, 4, 7, 12, 7, 12], 0.1),
  vote: () => tone(10, { type: "sine", length: 0.15 }),
  award: tune([12, 19], 0.1, { type: "sine", length: 0.8 }),
  podium: tune([3, 3, 3, 7, 10, 15, 10, 15], 0.13, { length: 0.7 }),
};

// While the audio is suspended its clock stands still, so sounds would pile up and all play at once.
const isRunning = () => audio?.state === "running";

export function play(name) {
  if (isRunning()) SOUNDS[name]?.();
}

// A bar of each: a stroll round the Hijaz scale for the lobby, and a pulse under a clock.
const MUSIC = {
  lobby: {
    seconds: 0.36,
    bass: [-19, -19, -26, -21],
    notes: [
      5,
      6,
      9,
      10,
      12,
      10,
      9,
      6,
      5,
      null,
      0,
      1,
      3,
      6,
      5,
      null,
      12,
      13,
      12,
      10,
      9,
      10,
      12,
      null,
      10,
      9,
      6,
      9,
      5,
      null,
      null,
      null,
    ],
  },
  clock: {
    seconds: 0.25,
    bass: [-19, -18],
    notes: [-7, null, 0, null, -7, null, 1, null, -6, null, 0, null, -6, null, 1, 0],
  },
};
let music = null;
let timer = 0;
let level = 1;

export function dipMusic(isDipped) {
  level = isDipped ? 0.2 : 1;
}

export function loop(name) {
  if (name === music) return;
  music = name;
  clearInterval(timer);
  if (!name || !audio) return;
  const { seconds, bass, notes } = MUSIC[name];
  let step = 0;
  timer = setInterval(() => {
    if (!isRunning()) return;
    const place = step++ % notes.length;
    if (notes[place] !== null) tone(notes[place], { loudness: 0.035 * level, length: seconds * 2 });
    if (place % 4 === 0)
      tone(bass[Math.floor(place / 8)], { type: "sine", loudness: 0.07 * level, length: seconds * 4 });
  }, seconds * 1000);
}
