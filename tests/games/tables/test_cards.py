import msgspec
import pytest

from decks.models import Dare, Fact, Flag
from games import models
from games.storage import store
from games.tables import card_feedback, lobby, play, seating, starting
from tests.decks.making import numbered_facts, published
from tests.games.party import Party
from tests.games.tables.refused import refused

SHORT = {"deck_size": 3}


def reading(party):
    party.play_until(lambda table: table.match.views.view.phase == "call")
    return party


def heard(party):
    return set(models.Match.objects.get(pk=party.table.match.id).revealed)


def test_s22_a_game_and_its_history_keep_a_card_as_it_was_dealt(packs):
    party = reading(Party("bullshit", options=SHORT).start())
    text = party.view.fact.text
    Fact.objects.update(text="Corrected.")
    assert store.load(party.code).view_in((), None).fact.text == text
    packs["bullshit"].delete()
    assert party.play_to_the_end().table.status == "finished"
    assert text in models.Match.objects.get().cards
    assert not models.Move.objects.filter(changes__contains="Corrected").exists()


def test_cards_that_nobody_saw_are_dropped_when_the_match_ends(packs):
    party = Party("bullshit", options=SHORT).start().play_to_the_end()
    kept = [card for card in msgspec.json.decode(models.Match.objects.get().cards) if card]
    assert {card["id"] for card in kept} == heard(party)
    assert len(kept) < 54


@pytest.mark.parametrize(("game", "phase"), [("bullshit", "call"), ("betshil", "decide")])
def test_a_match_ended_early_keeps_only_the_cards_shown_and_still_opens(packs, game, phase):
    party = Party(game).start()
    party.play_until(lambda table: table.match.state.phase == phase)
    shown = party.do(party.host, play.End()).match.views
    kept = [card for card in msgspec.json.decode(models.Match.objects.get().cards) if card]
    assert 0 < len(kept) <= len(party.table.rules.revealed(party.table.match.state)) + 1
    assert store.load(party.code).match.views == shown


def test_packs_can_be_combined_and_too_few_cards_do_not_start(db):
    small = [published(numbered_facts(36, start=100 * n), f"Small {n}").pk for n in range(2)]
    party = Party("bullshit", packs=small[:1])
    assert refused(party, party.host, starting.Start()) == "too_few_cards"
    party.do(party.host, lobby.Configure(packs=small))
    assert party.start().view.left == {"red": 4, "blue": 4, "green": 4}


def test_another_games_pack_is_refused(packs):
    party = Party("bullshit")
    assert refused(party, party.host, lobby.Configure(packs=[packs["betshil"].pk])) == "invalid"


def test_cards_can_be_left_out_by_what_they_need(packs):
    Dare.objects.filter(text__contains="number 2.").update(tags=[])
    party = Party("betshil", leave_out=["props"]).start()
    assert sum(party.view.decks) == 31


def test_a_player_hears_fresh_facts_at_their_next_table(db):
    published(numbered_facts(360))
    first = Party("bullshit", options=SHORT).start().play_to_the_end()
    second = Party("bullshit", players=first.players[1:], options=SHORT).start()
    assert not heard(first) & {fact.id for fact in second.table.match.cards}


def test_plays_are_counted_for_people_and_not_for_bots(packs):
    party = Party("bullshit", ["Rami"], options=SHORT)
    party.do(party.host, seating.AddBot())
    party.start().play_to_the_end()
    calls = models.Move.objects.filter(seat=0, move__contains='"type":"call"').count()
    assert sum(Fact.objects.values_list("times_called", flat=True)) == calls > 0


def test_a_card_can_be_flagged_once_it_is_revealed(packs):
    party = reading(Party("bullshit").start())
    flag = card_feedback.Flag(card=party.table.match.state.fact, reason="unclear")
    assert refused(party, party.host, flag) == "invalid"
    table = party.move(*party.offered()[0])
    assert party.do(party.host, flag).prompt == table.prompt
    assert (Flag.objects.get().text, Flag.objects.get().reason) == (party.view.last.text, "unclear")
