"""Where two features meet."""

import json
from datetime import date

import pytest
from django.test import Client

from decks.models import Fact, Pack
from decks.sharing import links
from decks.writing.keeping import keep
from games import clock, models
from games.daily import attempts
from games.screen.painter import Painter
from games.tables import hosting, leaving, lobby, play, seating, staging
from tests.accounts.people import PASSWORD, browser_of, program_of, registered
from tests.games.party import Party
from tests.games.tables.test_writing import TWIN, write
from tests.games.test_wordings import page_for

pytestmark = pytest.mark.usefixtures("packs")


@pytest.fixture
def party():
    """A finished match in which Lea's card came up."""
    party = Party("blitz", players=[registered("Rami"), registered("Lea")], options={"facts": 3})
    write(party, 1)
    party.start().play_to_the_end()
    return party


def every_step(client, match, key=""):
    steps = (client.get(f"/matches/{match}/replay/?step={n}&share={key}") for n in range(15))
    return " ".join(step.text for step in steps if step.status_code == 200)


def test_a_shared_replay_says_who_wrote_a_card_and_not_what_they_wrote(party):
    match = party.table.match.id
    assert every_step(Client(), match) == ""
    program_of(party.players[0]).post(f"/api/v1/matches/{match}/share/")
    shown = every_step(Client(), match, models.Share.objects.get().key)
    assert (TWIN in shown, "Written by <bdi>Lea</bdi>" in shown) == (False, True)


def test_a_deleted_account_takes_its_packs_its_streak_and_its_name_off_its_cards(party):
    (rami, lea), match, today = party.players, party.table.match.id, date.today()
    pack = keep(lea, "fact", [{"text": "Lea snores.", "answer": "no_bull"}])
    links.accept(rami, links.link_for(pack, "play").token)
    attempts.make_call(today, lea.pk, attempts.DailyCall(1, "no_bull"), clock.now())
    party.do(party.host, lobby.Next(packs=[pack.pk]))
    write(party, 1, "Still to be dealt.")
    mine = json.loads(program_of(lea).get("/api/v1/me/data/").getvalue())
    assert all(text in str(mine) for text in (TWIN[:12], "Lea snores.", "Still to be dealt."))

    assert program_of(lea).post("/api/v1/me/delete/", {"password": PASSWORD}).status_code == 204
    shown = every_step(browser_of(rami), match)
    assert ("Written by <bdi>Anonymous</bdi>" in shown, "Lea<" in shown) == (True, False)
    assert not Pack.everything.filter(pk=pack.pk).exists()
    assert not Fact.everything.filter(text="Lea snores.").exists()
    assert (party.table.written, models.DailyAttempt.objects.count()) == ([], 0)
    assert not any(fact.own for fact in party.start().table.match.cards)


def test_a_ghost_on_one_phone_haunts_under_a_cover_until_it_is_removed():
    party = Party("ohshit", ["Rami"], options={"ghosts": True, "rising_tide": 2})
    party.do(party.host, lobby.Settings(one_phone=True))
    for name in ("Lea", "Sam", "Nour", "Omar"):
        party.do(party.host, seating.AddFriend(name=name))

    def a_friend_haunts(table):
        return table.running and (state := table.match.state).turn and state.is_ghost(state.turn)

    assert party.start().play_until(a_friend_haunts)
    ghost, page = party.view.turn, page_for(party, 0, "en")
    assert page.index('class="cover"') < page.index("Boo! Tap your card")
    party.do(party.host, leaving.Remove(seat=ghost))
    assert not party.play_until(lambda table: table.running and table.match.state.turn == ghost)


def test_a_fact_heard_in_blitz_is_not_fresh_in_bullshit():
    party = Party("blitz", options={"facts": 12}).start().play_to_the_end()
    heard = {fact.id for fact in party.table.match.cards}
    party.do(party.host, lobby.Next(game="bullshit", options={"deck_size": 3}))
    assert heard.isdisjoint(fact.id for fact in party.start().table.match.cards)


def test_blitz_feeds_play_counts_stats_and_ratings():
    party = Party("blitz", players=[registered("Rami"), registered("Lea")], options={"facts": 3})
    party.start().play_until(lambda table: not table.running, timeouts=0)
    assert sum(Fact.objects.values_list("times_called", flat=True)) == 6
    assert models.Rating.objects.filter(game="blitz").count() == 2
    assert "Right calls" in page_for(party, 0, "en", f"/players/{party.players[0].pk}/blitz/")


def test_a_friend_who_takes_their_own_phone_taps_next_for_themselves_alone():
    party = Party("blitz", ["Rami"])
    party.do(party.host, seating.AddFriend(name="Teta"))
    party.start().do(teta := party.newcomer("Teta"), hosting.Claim(seat=1))
    party.do(party.host, hosting.AnswerClaim(player=teta.id, approve=True))
    party.do(party.host, play.Skip())
    assert party.move(0, {"type": "next"}).match.views.waiting == [1]


def test_a_new_match_does_not_stage_the_last_one_s_moments():
    party, painter = Party("bullshit", options={"deck_size": 3}).start(), Painter("en")
    party.do(None, staging.NotePage())
    assert "<template" in painter.paint(party.play_to_the_end().table, None)["moments"]
    party.do(party.host, lobby.Next())
    assert "<template" not in painter.paint(party.start().table, None)["moments"]
