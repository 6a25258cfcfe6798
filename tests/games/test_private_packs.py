"""A marker in every field of a private pack, looked for in all that a stranger can fetch."""

import pytest

from accounts.lifecycle import delete_account
from decks.models import Fact
from games import models
from games.records import rebuilding
from games.registry import GAMES
from games.tables import lobby, play
from tests.accounts.people import browser_of, program_of, registered
from tests.decks.making import own_pack, staff, written
from tests.games.party import Party

pytestmark = pytest.mark.usefixtures("packs")
MARK = "zqmark"


def marked_pack(owner, kind):
    pack = own_pack(owner, f"{MARK} name", kind, description=f"{MARK} description")
    for n in range(12):
        words = {"text": f"{MARK} text {n}"}
        if kind == "fact":
            words |= {"note": f"{MARK} note", "gap": MARK, "decoys": [f"{MARK}{x}" for x in "abc"]}
            more = {"answer": "no_bull", "topic": f"{MARK}topic", "source": f"{MARK} source"}
        else:
            more = {"kind": ("challenge", "social", "battle")[n % 3]}
            if more["kind"] == "battle":
                words |= {"answers": [f"{MARK}!"], "decoys": [f"{MARK}{x}" for x in "abc"]}
        written(pack, owner, {"fr": words}, **words, **more)
    return pack


def party_with_a_marked_pack(game):
    party = Party(game, players=[registered(name) for name in ("Rami", "Lea", "Sam")])
    party.pack = marked_pack(party.players[0], GAMES[game].card_kind)
    if party.table.gap_language:  # Nobody is dealt a gap that they wrote.
        Fact.everything.filter(pack=party.pack).update(author=registered("Teta"))
    party.do(party.host, lobby.Configure(packs=[party.pack.pk], length="short"))
    return party


def pages_with_the_marker(stranger, party, pack, match):
    game, people = party.table.game, [player.pk for player in party.players if player.pk]
    pages = ["", "daily/", "packs/", f"packs/{pack.pk}/", "matches/", f"leaderboards/{game}/"]
    pages += [f"matches/{match}/", f"matches/{match}/replay/"]
    api = [*pages[1:], f"packs/{pack.pk}/cards/", f"packs/{pack.pk}/export/json/", "flags/"]
    api += ["facts/?search=zq", "betshil-cards/?search=zq", "changes/", f"matches/{match}/events/"]
    api += [f"players/{pk}/stats/" for pk in people]
    pages += [f"players/{pk}/{part}" for pk in people for part in ("", f"{game}/")]
    pages += [f"admin/decks/{name}/?q=zq" for name in ("pack", "fact", "dare", "change", "flag")]
    browser, program = browser_of(stranger), program_of(stranger)
    replies = {path: browser.get(f"/{path}", follow=True) for path in pages}
    replies |= {f"api/{path}": program.get(f"/api/v1/{path}") for path in api}
    assert replies[f"api/players/{people[-1]}/stats/"].json()["games"]
    return [path for path, reply in replies.items() if MARK in reply.text.lower()]


@pytest.mark.parametrize("game", [slug for slug, rules in GAMES.items() if rules.plays_own_cards])
def test_nothing_of_a_private_pack_reaches_a_stranger(game):
    party = party_with_a_marked_pack(game)
    pack, match = party.pack, party.start().play_to_the_end().table.match
    assert any(MARK in match.cards[n].text for n in GAMES[game].revealed(match.state))
    editor = staff("editor", "Editors")
    assert pages_with_the_marker(editor, party, pack, match.id) == []
    delete_account(party.players[0])
    assert pages_with_the_marker(editor, party, pack, match.id) == []


def read_through(reader, match, key=""):
    """The text of every route that a link opens. The replay's page is read once for each look."""
    browser, program, path = browser_of(reader), program_of(reader), f"/matches/{match}/"
    query, frames = {"share": key, "sentences": "true", "limit": 100}, []
    read = {"page": browser.get(path, query), "api": program.get(f"/api/v1{path}", query)}
    for part in ("events", "replay"):
        offset = 0
        while True:
            reply = program.get(f"/api/v1{path}{part}/", query | {"offset": offset})
            read[f"{part} {offset}"], offset = reply, offset + 100
            frames += reply.json()["results"] if part == "replay" else []
            if not reply.json()["next"]:
                break
    looks = {(f["view"]["phase"], "miss" in f["view"], str(f).count("…") > 1): f for f in frames}
    for step in (frame["id"] for frame in looks.values()):
        read[f"step {step}"] = browser.get(f"{path}replay/", query | {"step": step})
    assert {reply.status_code for reply in read.values()} == {200}
    return {name: reply.text.lower() for name, reply in read.items()}


def assert_a_link_hides_the_marker(party):
    match = party.table.match.id
    assert any(MARK in text for text in read_through(party.players[0], match).values())
    program_of(party.players[1]).post(f"/api/v1/matches/{match}/share/")
    read = read_through(registered("Stranger"), match, models.Share.objects.get().key)
    assert [name for name, text in read.items() if MARK in text] == []
    return read


@pytest.mark.parametrize("game", [slug for slug, rules in GAMES.items() if rules.plays_own_cards])
def test_nothing_of_a_private_pack_comes_through_a_match_s_link(game):
    party = party_with_a_marked_pack(game)
    if game == "betshil":  # A Battle on screen puts a card's answers in the log.
        party.do(party.host, lobby.Configure(options={"battles": "screen", "target": 30}))
        assert party.start().play_until(lambda table: MARK in str(table.match.views.view.miss))
    else:
        party.start().play_to_the_end()
    assert_a_link_hides_the_marker(party)


def test_a_link_to_bluff_shows_the_lies_about_a_fact_and_no_answer_about_a_player():
    party = Party("bluff", options={"rounds": 2}).start()
    for word in ("harmless", MARK):
        for seat in range(3):
            party.move(seat, {"type": "write", "text": f"{word} {seat}"})
        for _ in range(2):
            party.do(party.host, play.Skip())
    assert "harmless 1" in assert_a_link_hides_the_marker(party)["page"]


def test_an_upgrade_takes_the_private_topics_out_of_stats():
    party = Party("blitz", players=[registered("Rami"), registered("Lea")])
    party.do(party.host, lobby.Configure(packs=[marked_pack(party.players[0], "fact").pk]))
    party.start().play_to_the_end()
    leaked = {f"calls:topic:{MARK}": 1}
    models.CountedMatch.objects.update(method=2, figures=[leaked, leaked])
    models.Record.objects.update(figures=leaked)
    rebuilding.rebuild_if_outdated()
    for model in (models.CountedMatch, models.Record):
        figures = str(list(model.objects.values_list("figures")))
        assert "calls:topic" in figures
        assert MARK not in figures
