"""A marker in every field of a private pack, looked for in all that a stranger can fetch."""

import pytest

from accounts.lifecycle import delete_account
from decks.models import Fact
from games import models
from games.records import rebuilding
from games.registry import GAMES
from games.tables import lobby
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
    party = Party(game, players=[registered(name) for name in ("Rami", "Lea", "Sam")])
    pack = marked_pack(party.players[0], GAMES[game].card_kind)
    if party.table.gap_language:  # Nobody is dealt a gap that they wrote.
        Fact.everything.filter(pack=pack).update(author=registered("Teta"))
    party.do(party.host, lobby.Configure(packs=[pack.pk], length="short"))
    match = party.start().play_to_the_end().table.match
    assert any(MARK in match.cards[n].text for n in GAMES[game].revealed(match.state))
    editor = staff("editor", "Editors")
    assert pages_with_the_marker(editor, party, pack, match.id) == []
    delete_account(party.players[0])
    assert pages_with_the_marker(editor, party, pack, match.id) == []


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
