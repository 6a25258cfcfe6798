"""What a program needs to bring a table into a chat: its invitation, and the log's sentences."""

import re
from itertools import cycle

import pytest
from markupsafe import Markup

from games.screen.board import BoardPainter
from games.screen.painter import Painter
from games.screen.sentences import Narrator
from games.screen.templates import game_macros
from games.tables import leaving, lobby, seating
from tests.accounts.people import program_of
from tests.games.evenings import SHORT
from tests.games.party import Party
from tests.games.programs import Program, patched


def get(party, path, language="en"):
    return program_of(party.players[0]).get(f"/api/v1/{path}", HTTP_ACCEPT_LANGUAGE=language).json()


def told(party, language="en"):
    return get(party, f"tables/{party.code}/?sentences=true", language)["events"]


def letters(text):
    return re.sub(r"\W", "", text)


def test_the_invitation_is_at_the_public_address_or_else_the_callers(db, settings):
    party = Party("ohshit")
    assert get(party, f"tables/{party.code}/")["invitation"] == f"http://testserver/t/{party.code}/"
    local = program_of(party.players[0]).get(f"/api/v1/tables/{party.code}/", HTTP_HOST="localhost")
    assert local.json()["invitation"] is None
    settings.PUBLIC_URL = "https://sahra.example"
    invitation = get(party, f"tables/{party.code.lower()}/")["invitation"]
    assert invitation == f"https://sahra.example/t/{party.code}/"


@pytest.mark.parametrize(("game", "language"), list(zip(SHORT, cycle(["en", "fr", "ar"]))))
def test_the_sentences_are_the_logs_lines_and_the_match_keeps_them(packs, game, language):
    party, heard = Party(game, options=SHORT[game]).start(), {}
    narrator, painter = Narrator(language), Painter(language)

    def listen(table):
        heard.update({e["seq"]: e["sentence"] for e in narrator.told(table, table.match.events)})
        for line in re.findall("(?s)<li .*?</li>", painter.paint(table, None)["log"]):
            seq = int(re.search(r"event-(\d+)", line)[1])
            assert letters(heard[seq] or "") == letters(Markup(line).striptags())
        return not table.running

    party.play_until(listen)
    assert heard[max(heard)]
    assert not any(re.search(r"[<>\n]|&#", sentence or "") for sentence in heard.values())
    stored = get(party, f"matches/{party.table.match.id}/events/?sentences=true", language)
    for events in (told(party, language), stored["results"]):
        assert [event["sentence"] for event in events] == [heard[e["seq"]] for e in events] != []


def test_nothing_is_worded_for_a_program_that_does_not_ask(db, monkeypatch):
    party = Party("ohshit").start()
    monkeypatch.delattr(BoardPainter, "line")
    [event] = get(party, f"tables/{party.code}/")["events"]
    assert "sentence" not in event


@pytest.mark.parametrize(
    ("names", "language", "sentence"),
    [
        (["<b>R&amp;D</b>", "Lea"], "en", "<b>R&amp;D</b> goes first."),
        (["Rami", "Rami"], "en", "Rami (1) goes first."),
        (["ليلى", "Lea"], "en", "\u2068ليلى\u2069 goes first."),
        (["Rami", "Lea"], "de, fr;q=0.5", "Rami commence."),
    ],
)
def test_a_name_stays_as_it_was_typed(db, names, language, sentence):
    assert told(Party("ohshit", names).start(), language)[0]["sentence"] == sentence


def test_a_narrator_follows_a_new_name_and_clean_words(packs):
    party, narrator = Party("blitz", options=SHORT["blitz"]).start(), Narrator("en")

    def story():
        return str([e["sentence"] for e in narrator.told(party.table, party.table.match.events)])

    party.play_until(lambda table: "Bull" in story())
    party.do(party.people[1], leaving.Leave())
    assert "Lea left the game." in story()
    party.do(party.people[1], seating.Join())
    story()
    party.do(party.host, lobby.Settings(clean=True))
    assert "Bull" not in story()
    party.do(party.host, seating.Rename(seat=1, name="Nour"))
    assert "Lea" not in story()


def test_a_secret_event_has_no_sentence_even_if_its_game_has_one(packs, monkeypatch):
    macros = game_macros("betshil", "en", False)
    monkeypatch.setattr(macros, "on_action_gained", lambda e, s: e.card, raising=False)
    party = Party("betshil").start()
    party.play_until(lambda table: any(event.get("only") == 0 for event in table.match.events))
    assert {(e["only"], e["sentence"]) for e in told(party) if "only" in e} == {(0, None)}


def test_a_socket_has_both_in_its_own_language_and_in_its_patches(server):
    host = Program(server, "Rami").host("ohshit")
    Program(server, "Lea").join(host.code)
    with host.socket(authenticate=False, **{"Accept-Language": "fr-CA"}) as socket:
        socket.send(type="auth", token=host.token, sentences=True, patches=True)
        table = socket.receive()["table"]
        assert table["invitation"] is host.table["invitation"] is None  # No phone can reach it.
        socket.send(type="pause")
        french = {"headers": {"Accept-Language": "fr"}, "json": {}}
        refusal = host.http.post(f"tables/{host.code}/pause/", **french).json()
        assert socket.receive() == {"type": "error", **refusal}
        host.do("start", first=0)
        version = host.move()["version"]
        while table["version"] < version:
            patched(table, socket.receive()["patch"])
    first, second, *_ = (event["sentence"] for event in table["events"])
    assert first == "Rami commence."
    assert second.startswith("Rami ")
