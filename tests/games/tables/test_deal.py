"""Which public cards a table is dealt, and in what order."""

from collections import Counter

import pytest

from decks.models import Fact
from decks.writing.cards import change_all
from games.tables import dealing, lobby
from tests.decks.making import published
from tests.games.party import Party
from tests.games.tables.refused import refused
from tests.games.test_wordings import page_for, table_for

pytestmark = pytest.mark.usefixtures("packs")


def pack_of(topics, name="Quiz"):
    rows = [f"Fact {n} is on {topic}.,{n % 2 == 0},{topic}" for n, topic in enumerate(topics)]
    return published("\n".join(["text,answer,topic", *rows]), name)


def dealt_and_played(party):
    dealt = party.start().table.match.cards
    party.play_to_the_end().do(party.host, lobby.Next())
    return dealt


def test_unheard_for_adults_then_other_unheard_then_those_heard_longest_ago():
    pack = pack_of(["food"] * 18)
    ids = list(Fact.objects.filter(pack=pack).values_list("pk", flat=True))
    change_all(None, Fact.objects.filter(pk__in=ids[:6]), adults=False, children=True)
    party = Party("blitz", packs=[pack.pk], length="short")
    games = [{fact.id for fact in dealt_and_played(party)} for _game in range(5)]
    assert (games[0] | games[1], games[2]) == (set(ids[6:]), set(ids[:6]))
    assert games[3:] == games[:2]


def test_a_game_spreads_its_topics():
    pack = pack_of(["food"] * 40 + ["art", "sea"] * 2)
    dealt = Party("blitz", packs=[pack.pk], length="short").start().table.match.cards
    assert Counter(fact.topic for fact in dealt) == {"food": 2, "art": 2, "sea": 2}


def test_the_host_picks_topics_and_is_told_how_many_are_unheard():
    party = Party("blitz", packs=[pack_of(["food", "art"] * 10).pk], length="short")
    assert refused(party, party.host, lobby.Configure(topics=["sea"])) == "invalid"
    party.do(party.host, lobby.PickTopic("food", chosen=True))
    assert {fact.topic for fact in dealt_and_played(party)} == {"food"}
    reply = table_for(party, 1)
    assert (reply["topics"], reply["all_topics"], reply["unheard"]) == (
        ["food"],
        ["art", "food"],
        4,
    )
    assert "Cards that nobody here has heard: 4" in page_for(party, 0, "en")


def test_what_was_heard_in_one_pack_is_heard_in_its_copy():
    first, copy = pack_of(["food"] * 12), pack_of(["food"] * 12, "Copy")
    party = Party("blitz", packs=[first.pk], length="short")
    heard = {fact.text for fact in dealt_and_played(party)}
    party.do(party.host, lobby.Configure(packs=[copy.pk]))
    assert heard.isdisjoint(fact.text for fact in dealt_and_played(party))


def test_in_betshil_the_heard_cards_lie_at_the_bottom_of_the_decks():
    party = Party("betshil", length="short")
    dealt_and_played(party)
    heard, match = dealing.seen_before(party.table), party.start().table.match
    decks = [[match.cards[n].id in heard for n in deck] for deck in match.state.decks]
    assert any(map(any, decks))
    assert decks == [sorted(deck, reverse=True) for deck in decks]
