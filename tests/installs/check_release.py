"""Both promises, held against each release's own code. It needs git and a package index."""

import io
import json
import re
import shutil
import subprocess
import sys
import tarfile
from itertools import cycle
from types import SimpleNamespace

import httpx
import pytest

from tests.examples.test_play import three_play_a_whole_game
from tests.faults.audit import query
from tests.games.evenings import SHORT
from tests.games.programs import at_a_table
from tests.installs import quiz_night
from tests.installs.answers import (
    EDITORS_PACKS,
    Api,
    answers_of,
    export_files,
    exports,
    losses,
    manage_all,
)
from tests.releases import LAST, NEXT, RELEASES, git
from tests.server import ROOT, Server, eventually

FACTS = """text,answer,topic,note
Byblos is in Tunisia.,false,places,It is in Lebanon.
Honey keeps for centuries.,true,food,
Camels store water in their humps.,false,animals,They store fat.
An octopus has three hearts.,true,animals,
Cedars lose their needles in winter.,false,nature,They are evergreen.
Tea is made from leaves.,true,food,
"""
DARES = """kind,text,points,answers,decoys
challenge,Hum a song backwards.,2,,
social,Praise the cook.,1,,
battle,Name a fruit.,2,fig|plum|quince,leek|kale|yam
"""
# An upgrade may save a card anew, and release 2 worked the ratings out afresh. The history of a
# pack names its kind of card where release 2 named its "Game", and a fact has no stored "Card".
EXCUSED = {1: {"version", "rating"}, 2: {"version", "Game", "Card"}}
COMPARED = ("text", "language", "answer", "note", "kind", "points", "answers", "decoys", "gap")
COUNT_MIGRATIONS = "SELECT count(*) FROM django_migrations"
LIVE = "import runpy; runpy.run_path({!r}, run_name='__main__')".format(
    str(ROOT / "tests" / "installs" / "lived_in.py")
)
FINISH = """
from tests.games.party import Party
for code in {codes}:
    print(Party.back_at(code).play_to_the_end().table.status)
"""


def packages(folder):
    lines = (folder / "requirements.txt").read_text().splitlines()
    return {re.split(r"[=\[]", line)[0].lower(): line for line in lines if "==" in line}


@pytest.fixture(scope="module")
def releases(tmp_path_factory):
    """Each one's files, with the packages that only it needed."""
    folders = {number: tmp_path_factory.mktemp(f"release-{number}") for number in RELEASES}
    for number, folder in folders.items():
        with tarfile.open(fileobj=io.BytesIO(git("archive", RELEASES[number]))) as files:
            files.extractall(folder, filter="data")
        if gone := [line for name, line in packages(folder).items() if name not in packages(ROOT)]:
            pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target"]
            subprocess.run([*pip, folder, *gone], check=True)
    return folders | {NEXT: ROOT}


def edit_cards(old, tokens):
    """Imports two packs, then rewrites and deletes starter cards, each as a change of its own."""
    imports = []
    for pack, cards in zip(EDITORS_PACKS, (FACTS, DARES), strict=True):
        (file := old.data / f"{pack}.csv").write_text(cards)
        imports.append(["import_cards", str(file), "--pack", pack, "--publish"])
    manage_all(old, imports)
    editor = Api(old, tokens["editor"])

    def some(path):
        return editor.send("GET", f"{path}&limit=2")["results"]

    (fact, _), (dare, removed) = (
        some("facts/?language=en&offset=40"),
        some("betshil-cards/?language=en&kind=social&offset=9"),
    )
    # From release 3, no starter card is in French alone.
    french, _ = some("facts/?language=fr") or some("facts/?language=en&offset=60")
    originals = {
        f"facts/{fact['id']}/": fact,
        f"betshil-cards/{dare['id']}/": dare,
        f"facts/{french['id']}/": french,
    }
    for number, (path, card) in enumerate(originals.items()):
        text = f"Rewritten {number}. {card.get('gap', '')}".strip()
        editor.send("PATCH", path, {"text": text, "version": card["version"]})
    editor.send("DELETE", f"betshil-cards/{removed['id']}/")
    return {
        "edited": {path: card["text"] for path, card in originals.items()},
        "removed": removed,
        "changes": [
            change
            for (change,) in query(
                old, "SELECT id FROM decks_change WHERE action != 'starter' ORDER BY id"
            )
        ],
    }


def use_what_release_2_added(old, left):
    rami, lea = (Api(old, left["tokens"][name]) for name in ("rami", "lea"))
    pack = rami.send("POST", "packs/", {"name": "Ours", "game": "bullshit"})["id"]
    rami.send("POST", f"packs/{pack}/cards/", [{"text": "Jiddo snores.", "answer": "no_bull"}])
    link = rami.send("POST", f"packs/{pack}/links/", {"right": "play"})
    lea.send("POST", "packs/accept/", {"token": link["token"]})
    rami.send("POST", f"daily/{left['today']}/", {"number": 1, "call": "no_bull"})
    return {"private_pack": pack}


def installs_of(numbers):
    """Each is made once, on one worker, for the tests that name it."""
    cases = [
        pytest.param(
            (n, engine), id=f"{n}-{engine}", marks=pytest.mark.xdist_group(f"{n}-{engine}")
        )
        for n in numbers
        for engine in ("sqlite", "postgresql")
    ]
    return pytest.mark.parametrize("lived_in", cases, indirect=True)


@pytest.fixture(scope="module")
def lived_in(request, releases, tmp_path_factory):
    release, engine = request.param

    def new_database():
        return "" if engine == "sqlite" else request.getfixturevalue("postgres").new_database()

    old = Server(tmp_path_factory.mktemp("lived-in"), DATABASE_URL=new_database())
    old.folder = releases[release]
    with old:
        left = json.loads(old.manage("shell", "-v0", "-c", LIVE))
        left |= edit_cards(old, left["tokens"])
        if release >= 2:
            left |= use_what_release_2_added(old, left)
        if release >= 3:
            left |= quiz_night.hold(old, left["tokens"])
        # A match that was to be left halfway may have ended too.
        ended = query(old, "SELECT id FROM games_match WHERE status = 'finished'")
        eventually(lambda: len(query(old, "SELECT * FROM games_countedmatch")) == len(ended))
        answers = answers_of(old, left, release)
    return SimpleNamespace(
        release=release,
        old=old,
        left=left,
        answers=answers,
        flags=query(old, "SELECT id, reason, text FROM decks_flag ORDER BY id"),
        migrations=query(old, COUNT_MIGRATIONS),
        backup=old.manage("backup").strip(),
        spare_database=new_database(),
    )


def check_it_is_whole(server, lived_in):
    left = lived_in.left
    with server:
        answers = answers_of(server, left, lived_in.release)
        excused = EXCUSED.get(lived_in.release, set())
        assert "\n".join(losses(lived_in.answers, answers, excused)) == ""
        editor = Api(server, left["tokens"]["editor"])
        flags = sorted((flag["id"], flag["reason"], flag["text"]) for flag in editor.get("flags/"))
        assert flags == lived_in.flags != []
        editor.send("POST", "tokens/", {"username": "lea", "password": "cedar and thyme"})
        browser = httpx.Client(cookies={"sessionid": left["session"]}, trust_env=False)
        assert browser.get(f"{server.url}/accounts/").status_code == 200
        check_its_changes_can_be_undone(editor, left)
        check_its_matches_are_in_evenings(Api(server, left["tokens"]["rami"]))
        if lived_in.release >= 3:
            quiz_night.carry_on(server, left)
    assert "Traceback" not in server.log.read_text()
    endings = server.manage("shell", "-v0", "-c", FINISH.format(codes=left["playing"]))
    assert endings.split() == ["finished"] * len(left["finished"])


def check_its_matches_are_in_evenings(player):
    evenings = [player.get(f"evenings/{each['id']}/") for each in player.get("evenings/")]
    grouped = {match for evening in evenings for match in evening["matches"]}
    assert {match["id"] for match in player.get("matches/")} <= grouped
    assert any(row["points"] for evening in evenings for row in evening["standings"])


def check_its_changes_can_be_undone(editor, left):
    removed = f"betshil-cards/{left['removed']['id']}/"
    dares = editor.get("betshil-cards/?kind=social&limit=200")
    assert left["removed"]["text"] not in {dare["text"] for dare in dares}
    for change in reversed(left["changes"]):
        editor.send("POST", f"changes/{change}/undo/")
    originals = left["edited"] | {removed: left["removed"]["text"]}
    assert {path: editor.get(path)["text"] for path in originals} == originals
    assert not set(EDITORS_PACKS) & {pack["name"] for pack in editor.get("packs/")}


def kill_while_migrating(server):
    before = query(server, COUNT_MIGRATIONS)
    command = [*server.program, "serve", "--port", str(server.port)]
    with subprocess.Popen(command, cwd=ROOT, env=server.environment) as process:
        try:
            eventually(lambda: query(server, COUNT_MIGRATIONS) != before)
        finally:
            process.kill()


@installs_of(RELEASES)
def test_an_upgrade_loses_nothing_even_if_it_is_killed(lived_in):
    server = Server(lived_in.old.data, DATABASE_URL=lived_in.old.environment["DATABASE_URL"])
    if lived_in.release < LAST:  # These have migrations enough to stop among.
        kill_while_migrating(server)
        kill_while_migrating(server)
    check_it_is_whole(server, lived_in)
    has_migrated = query(server, COUNT_MIGRATIONS) != lived_in.migrations
    assert len(list(server.data.glob("backups/before-migration-*"))) == has_migrated


@installs_of([*RELEASES, NEXT])
def test_its_backup_restores(lived_in, tmp_path):
    server = Server(tmp_path, DATABASE_URL=lived_in.spare_database)
    server.manage("restore", lived_in.backup)
    check_it_is_whole(server, lived_in)


@pytest.mark.parametrize("release", RELEASES)
def test_its_exports_import(release, releases, new_data, tmp_path):
    old, server = Server(tmp_path / "old"), Server(new_data)
    old.folder = releases[release]
    old.manage("load_starter_cards")
    packs = [name for (name,) in query(old, "SELECT name FROM decks_pack ORDER BY id")]
    wanted, imports = list(zip(packs, cycle(["csv", "xlsx", "json"]))), []
    for (pack, form), content in zip(wanted, export_files(old, wanted), strict=True):
        (file := tmp_path / f"{len(imports)}.{form}").write_bytes(content)
        imports.append(["import_cards", str(file), "--pack", f"Old {pack}", "--publish"])
    manage_all(server, imports)
    before = exports(old, [(pack, "json") for pack in packs])
    after = exports(server, [(f"Old {pack}", "json") for pack in packs])
    assert list(map(words_of, after)) == list(map(words_of, before))


def words_of(cards):
    def of(wording):
        return [wording.get(name) or None for name in COMPARED]

    return sorted(
        str([of(card), {code: of(each) for code, each in card.get("translations", {}).items()}])
        for card in cards
    )


def test_the_last_releases_example_is_todays_or_else_still_plays(releases, request):
    """tests/examples already plays every game with today's."""
    old, new = ((releases[n] / "examples" / "play.py").read_bytes() for n in (LAST, NEXT))
    if old != new:
        for game in SHORT:
            three_play_a_whole_game(request.getfixturevalue("server"), game, releases[LAST])


def test_the_last_releases_fourth_game_loads_unchanged(releases, new_data, tmp_path):
    shutil.copytree(
        releases[LAST] / "tests" / "fourth_game", tmp_path / "outside" / "tests" / "fourth_game"
    )
    (tmp_path / "outside" / "tests" / "__init__.py").touch()

    class WithOlives(Server):
        program = (sys.executable, "-c", "from config.cli import main; main()")
        folder = tmp_path / "outside"

    settings = {"DJANGO_SETTINGS_MODULE": "tests.fourth_game.settings", "PYTHONPATH": str(ROOT)}
    with WithOlives(new_data, **settings) as server:
        rami, lea = at_a_table(server, "olives", options={"olives": 3})
        assert (
            "In the bowl: 3"
            in httpx.get(f"{server.url}/t/{rami.code}/screen/", trust_env=False).text
        )
        assert [each.move() for each in (rami, lea, rami)][-1]["winners"] == [0]
