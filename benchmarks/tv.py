"""The longest frame that a slow TV draws in each game, while six programs play it.

Run it as `.venv/bin/python -m benchmarks.tv`. Chromium shows the big screen at 1920 by 1080, with
its CPU slowed six times. A frame's length is the time from one animation frame to the next. Name
some games, or give `--seconds`, for a shorter run.
"""

import argparse
import tempfile
import time
from random import Random
from typing import Any

import httpx
from playwright.sync_api import Page, sync_playwright

from scripts.programs import find_chromium
from tests.server import Server

SLOWDOWN, PLAYERS, SECONDS, MOST_MILLIS = 6, 6, 35, 100
GAMES = {
    "bullshit": {},
    "ohshit": {},
    "betshil": {"target": 3},
    "blitz": {"facts": 4},
    "bluff": {"rounds": 2},
}
COUNT_FRAMES = """() => {
    window.frames_ = [];
    let last = performance.now();
    requestAnimationFrame(function note(now) {
        frames_.push([now - last, document.querySelector("#show > *, .suspense") !== null]);
        last = now;
        requestAnimationFrame(note);
    });
}"""


def guest(server: Server, name: str) -> httpx.Client:
    client = httpx.Client(base_url=f"{server.url}/api/v1/", trust_env=False)
    token = client.post("guests/", json={"name": name}).raise_for_status().json()["token"]
    client.headers["Authorization"] = f"Bearer {token}"
    return client


def play(players: list[httpx.Client], path: str, tv: Page, seconds: float) -> None:
    """As people would: nobody moves while a result is on show."""
    chance, ends_at = Random(0), time.monotonic() + seconds
    while time.monotonic() < ends_at:
        tv.wait_for_timeout(400)
        waiting = players[0].get(path).json()["waiting_for"]
        if waiting and not tv.evaluate("document.body.matches('.curtain')"):
            table = (player := players[chance.choice(waiting)]).get(path).json()
            if moves := [move for move in table["moves"] if move["type"] != "refuse"]:
                move = {"prompt": table["prompt"], "move": chance.choice(moves)}
                player.post(f"{path}moves/", json=move)


def frames_of(game: str, server: Server, tv: Page, seconds: float) -> list[Any]:
    host, *others = players = [guest(server, f"Player {n + 1}") for n in range(PLAYERS)]
    opened = host.post("tables/", json={"game": game, "options": GAMES[game]}).raise_for_status()
    path = f"tables/{opened.json()['code']}/"
    for player in others:
        player.post(f"{path}join/").raise_for_status()
    tv.goto(f"{server.url}/t/{opened.json()['code']}/screen/", wait_until="networkidle")
    tv.evaluate(COUNT_FRAMES)
    host.post(f"{path}start/").raise_for_status()
    play(players, path, tv, seconds)
    return tv.evaluate("frames_")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help=f"any of {', '.join(GAMES)}")
    parser.add_argument("--seconds", type=float, default=SECONDS, help="of play in each game")
    asked = parser.parse_args()
    if unknown := set(asked.games) - set(GAMES):
        parser.error(f"there is no game called {min(unknown)}")
    with (
        tempfile.TemporaryDirectory(prefix="sahra-tv-") as data,
        Server(data, SAHRA_THROTTLE="off") as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium())
        tv = browser.new_page(viewport={"width": 1920, "height": 1080})
        session = tv.context.new_cdp_session(tv)
        session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        for game in asked.games or GAMES:
            frames = frames_of(game, server, tv, asked.seconds)
            every = [length for length, _is_staged in frames]
            staged = [length for length, is_staged in frames if is_staged]
            print(
                f"{game}: longest frame {max(staged, default=0):.0f} ms in a moment and"
                f" {max(every):.0f} ms at any time; {sum(n > MOST_MILLIS for n in every)} of"
                f" {len(every)} frames over {MOST_MILLIS} ms"
            )


if __name__ == "__main__":
    main()
