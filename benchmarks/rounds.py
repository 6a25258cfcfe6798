"""What a round of Bluff costs each player at eight seats, beside a fact of Blitz.

Run it as `.venv/bin/python -m benchmarks.rounds`. It counts the CPU time to store each move and to
draw and compress it for eight phones and a TV, and the bytes that they would be sent.
"""

import time
import zlib
from random import Random
from statistics import median

import msgspec

from benchmarks.move_costs import empty_install
from config.server.sockets import DEFLATE_LEVEL, MEMORY_LEVEL, WINDOW_BITS

SEATS, MATCHES, ROUNDS = 8, 30, 8
OPTIONS = {"blitz": {"facts": ROUNDS}, "bluff": {"rounds": ROUNDS}}
WORDS = ["goat", "old", "boots", "wet", "sand", "mother-in-law", "seven", "onions", "turnips"]


def play_a_match(game: str, chance: Random) -> tuple[float, float]:
    """The milliseconds and the kilobytes, for each player and round."""
    from accounts.models import Player
    from games import clock
    from games.rules import engine
    from games.screen.markers import sync_marker
    from games.screen.painter import Painter
    from games.screen.regions import news
    from games.storage.checkpoints import checkpoint
    from games.storage.people import Person
    from games.tables import lobby, play, seating, staging, starting
    from games.tables.act import act, open_table

    people = [Person.of(Player.new_guest(f"Player {n}"), "en") for n in range(SEATS)]
    code = open_table(
        people[0], lobby.Configure(game=game, options=OPTIONS[game]), clock.now()
    ).code
    for person in people[1:]:
        act(code, person, seating.Join(), clock.now())
    act(code, None, staging.NotePage(), clock.now())
    table, painter = act(code, people[0], starting.Start(), clock.now()), Painter("en")
    shown: dict[int | None, dict[str, str]] = {id_: {} for id_ in [None, *(p.id for p in people)]}
    packers = {
        id_: zlib.compressobj(DEFLATE_LEVEL, wbits=-WINDOW_BITS, memLevel=MEMORY_LEVEL)
        for id_ in shown
    }
    held = {id_: table.seats_held_by(id_) for id_ in shown}
    spent, sent = 0.0, 0
    while match := table.running:
        seat = chance.choice(match.views.waiting)
        move = msgspec.to_builtins(
            chance.choice(engine.legal_moves(table.rules, match.state, seat))
        )
        for kind in engine.typed_moves(table.rules, match.state, seat):
            move = {"type": kind, "text": " ".join(chance.sample(WORDS, 3)) + " pie"}
        # People wait for a reveal.
        now = staging.revealed_at(table.staging, table.changed_at) + 100
        began = time.thread_time()
        table = act(code, people[seat], play.Move(prompt=table.prompt, move=move), now)
        for viewer, before in shown.items():
            regions = shown[viewer] = painter.paint(table, viewer)
            marker = sync_marker(
                table, held[viewer], now, table.version - 1, only_moved=bool(before)
            )
            message = "".join([*news(before, regions), marker]).encode()
            sent += len(
                packers[viewer].compress(message) + packers[viewer].flush(zlib.Z_SYNC_FLUSH)
            )
        spent += time.thread_time() - began
    began = time.thread_time()
    checkpoint()  # As a server does, so that the log is written over and does not grow for ever.
    spent += time.thread_time() - began
    return 1000 * spent / SEATS / ROUNDS, sent / 1000 / SEATS / ROUNDS


def main() -> None:
    with empty_install():
        from decks.starter import load_starter_cards

        load_starter_cards()
        chance = Random(0)
        # In turns, so that a machine whose speed drifts treats both alike.
        played = [{game: play_a_match(game, chance) for game in OPTIONS} for _ in range(MATCHES)]
    for game in OPTIONS:
        millis, size = map(median, zip(*(each[game] for each in played), strict=True))
        print(f"{game}: {millis:.2f} ms and {size:.1f} KB for each player and round")
    ratio = median(each["bluff"][0] / each["blitz"][0] for each in played)
    print(f"Bluff takes {ratio:.2f} times the CPU of Blitz")


if __name__ == "__main__":
    main()
