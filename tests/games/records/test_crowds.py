"""What a match leaves behind grows no faster than its crowd."""

import pytest
from django.db.models import Sum
from django.db.models.functions import Concat, Length

from decks.models import Fact
from games import models
from games.records.ratings import Skill, after_a_match
from games.records.replay import Events, Frames, events_seen
from games.rules.blitz.state import Called
from games.storage.matches import events_to_sum_up
from tests.accounts.people import browser_of
from tests.games.quiz_night import QuizParty, wedding_pack

pytestmark = pytest.mark.usefixtures("packs")


def stored_for_each_player(guests, pack):
    match = QuizParty(guests, ["Cedars", "Olives"], pack).start().play_to_the_end().table.match.id
    moves = models.Move.objects.filter(match=match).aggregate(
        n=Sum(Length(Concat("changes", "events")))
    )
    marks = models.Bookmark.objects.filter(match=match).aggregate(
        n=Sum(Length(Concat("counts", "position")), default=0)
    )
    return (moves["n"] + marks["n"]) / guests


def test_the_log_is_no_larger_for_each_of_120_players_than_of_31_and_makes_no_rivals():
    pack = wedding_pack()
    assert stored_for_each_player(120, pack) < 1.1 * stored_for_each_player(31, pack)
    assert (models.Record.objects.count(), models.Rivalry.objects.count()) == (151, 0)


def test_a_crowds_replay_reads_the_same_from_any_bookmark():
    party = QuizParty(20).start().all_call().go_on(2).all_call().go_on(2).all_call()
    party.welcome("Nour")
    table = party.play_to_the_end().table
    match = models.Match.objects.get(pk=table.match.id)
    for seat in (None, 3, 20):
        frames = Frames(match, seat)[0:999]
        assert [frame.id for frame in frames] == list(range(len(Frames(match, seat))))
        assert frames[-1].view["cards"] == table.match.state.cards
        assert Events(match, seat, 0, None)[0:999] == events_seen(match, seat)
    assert models.Bookmark.objects.filter(match=match).exists()


def test_in_a_crowd_a_better_place_never_gains_less():
    places = [1 + n // 2 * 2 for n in range(100)]
    gains = [
        skill.mu - Skill().mu
        for skill in after_a_match([Skill()] * 100, places, range(100)).values()
    ]
    assert gains == sorted(gains, reverse=True)
    assert gains[0] == gains[1] > 0 > gains[-1]


def test_summing_up_reads_only_the_reveals_and_counts_every_call():
    party = QuizParty(20).start().play_to_the_end()
    rules, match = party.table.rules, party.table.match
    summed = events_to_sum_up(rules, match.id)
    assert not any(isinstance(event, Called) for event in summed)
    figures = rules.stats(summed, 20)
    assert [(each["calls"], each["right"]) for each in figures] == [
        (3, n) for n in match.state.right
    ]
    assert [3 + each["right"] + each["bets_won"] - each["bets_lost"] for each in figures] == (
        match.state.cards
    )
    counted = Fact.everything.filter(pack=party.pack).values_list("times_dealt", "times_called")
    assert list(counted) == [(1, 20)] * 3


def test_a_crowds_replay_steps_from_each_fact_to_its_reveal():
    party = QuizParty(14).start().all_call()
    guest, path = browser_of(party.players[1]), f"/matches/{party.table.match.id}/replay/"
    assert guest.get(path).context["forward"] == 14
    party.play_to_the_end()
    pages = [guest.get(path).context]
    while pages[-1]["step"] < pages[-1]["last"]:
        pages.append(guest.get(path, {"step": pages[-1]["forward"]}).context)
    assert ["showdown" in page["regions"]["stage"] for page in pages] == [False, True] * 3 + [False]
    assert [page["back"] for page in pages[1:]] == [page["step"] for page in pages[:-1]]
