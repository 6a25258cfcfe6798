"""A private pack at its owner's table, in their download, and after their account."""

import json

from accounts.models import Player
from decks.models import Fact, Flag, Pack
from decks.sharing import links
from tests.accounts.people import PASSWORD, browser_of, program_of, registered
from tests.decks.making import numbered_facts, published
from tests.decks.sharing.test_pages import SNORES, page
from tests.games.party import Party


def table_with(ours, host):
    packs = [ours.pk, published(numbered_facts(18)).pk]
    return Party("blitz", players=[host, registered("Sam")], packs=packs, options={"facts": 3})


def test_the_lobby_lists_the_hosts_own_packs_first_and_shows_others_no_card(as_rami, rami, ours):
    party = table_with(ours, rami)
    lobby = as_rami.get(f"/t/{party.code}/").text
    assert lobby.index("Wedding") < lobby.index("Quiz")
    sam = party.players[1]
    assert "a camel" not in browser_of(sam).get(f"/t/{party.code}/").text
    assert program_of(sam).get(f"/api/v1/packs/{ours.pk}/").status_code == 404


def test_a_pack_that_was_taken_back_is_no_longer_dealt(ours, given):
    party = table_with(ours, given("play"))
    links.take_back(ours, "play")
    party.start().play_to_the_end()
    assert Fact.everything.get(pack=ours).times_dealt == 0


def test_download_my_data_has_my_packs_and_what_i_added_to_others(as_rami, ours, given):
    lea = browser_of(given("add"))
    lea.post(page(ours), SNORES)
    ramis, leas = (json.loads(c.get("/accounts/download/").getvalue()) for c in (as_rami, lea))
    assert [card["answer"] for card in ramis["packs"][0]["cards"]] == ["bullshit", "no_bull"]
    assert [card["text"] for card in leas["shared_packs"][0]["cards"]] == ["Jiddo snores."]


def test_deleting_an_account_deletes_its_packs_and_its_name_from_past_matches(as_rami, rami, ours):
    party = table_with(ours, rami).start().play_to_the_end()
    sam, match = party.players[1], party.table.match.id

    def seen():
        routes = (f"/api/v1/matches/{match}/{rest}" for rest in ("", "events/", "replay/"))
        texts = [program_of(sam).get(route).text for route in routes]
        return "".join([*texts, browser_of(sam).get(f"/matches/{match}/").text])

    assert ("camel" in seen(), "Rami" in seen()) == (True, True)
    as_rami.post("/accounts/delete/", {"password": PASSWORD})
    assert "Rami" not in seen()
    assert [pack.name for pack in Pack.everything.all()] == ["Quiz"]
    assert (Fact.everything.count(), Flag.everything.count()) == (18, 0)


def test_deleting_a_contributor_deletes_what_they_added(ours, given):
    lea = browser_of(given("add"))
    lea.post(page(ours), SNORES)
    lea.post("/accounts/delete/")
    assert Fact.everything.get().text == "Teta owned a camel."


def test_an_administrator_sees_who_owns_how_much_and_deletes_a_pack(ours, rami, as_editor):
    root, owners = browser_of(Player.objects.create_superuser("root")), "/admin/decks/pack/private/"
    listed = root.get(owners)
    assert listed.context["rows"] == [(ours, 1, 1)]
    deleting = [f"{owners}{ours.pk}/delete/", f"/admin/accounts/player/{rami.pk}/delete/"]
    for text in (listed.text, *(root.get(url).text for url in deleting)):
        assert ("rami" in text.lower(), "Wedding" in text, "camel" in text) == (True, False, False)
    assert as_editor.get(owners).status_code == as_editor.post(deleting[0]).status_code == 403
    root.post(deleting[0])
    assert (Pack.everything.count(), Fact.everything.count()) == (0, 0)
