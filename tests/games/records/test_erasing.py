"""After a deletion the name is nowhere, and other people's records are whole."""

from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from accounts.lifecycle import delete_account, merge
from accounts.models import Player
from decks.models import card_model
from games import models
from games.records.replay import frozen_cards
from games.registry import GAMES
from games.rules import engine
from games.screen.painter import Painter
from games.screen.replies import describe
from games.storage import store
from games.storage.people import Person
from games.tables import hosting, leaving, lobby, play, presence, seating, writing
from tests.accounts.people import browser_of, program_of, registered
from tests.games.evenings import SHORT, begun, friends, played, totals
from tests.games.party import Party
from tests.games.test_private_packs import MARK, party_with_a_marked_pack
from tests.games.traces import tables_holding

pytestmark = pytest.mark.django_db


def claim(party, claimant, seat):
    party.lose_connection(seat).do(claimant, hosting.Claim(seat=seat))
    party.do(party.host, hosting.AnswerClaim(player=claimant.id, approve=True))


def play_twice(party):
    party.play_to_the_end().do(party.host, lobby.Next())
    party.start().play_to_the_end()


@pytest.mark.parametrize("make", [registered, Player.new_guest])
def test_a_name_goes_from_a_seat_that_others_claimed_one_after_another(make):
    party = begun([registered("Rami"), zeina := make("Zeina")])
    for name in ("Nour", "Sam"):
        claim(party, party.newcomer(name), 1)
    play_twice(party)
    delete_account(zeina)
    assert tables_holding("Zeina") == []
    assert tables_holding("Rami") and tables_holding("Nour")


@pytest.mark.parametrize("approved", [False, True])
def test_a_name_goes_from_the_guest_who_was_made_to_claim_its_seat(approved):
    party = begun([registered("Rami"), zeina := registered("Zeina")])
    Client().post(f"/t/{party.code}/join/", {"claim": party.table.seats[1].id})
    guest = Player.objects.get(is_guest=True)
    if approved:
        party.do(party.people[1], hosting.AnswerClaim(player=guest.pk, approve=True))
        play_twice(party)
    delete_account(zeina)
    assert tables_holding("Zeina") == []


def test_a_name_goes_from_the_second_seat_of_someone_who_sat_twice():
    zeina, guest = registered("Zeina"), Player.new_guest("Zouzou")
    party = begun([registered("Rami"), zeina, guest])
    merge(guest, zeina)
    party.do(Person.of(zeina, "en"), presence.Arrive())
    play_twice(party)
    delete_account(zeina)
    assert tables_holding("Zeina") == tables_holding("Zouzou") == []


def test_another_player_of_the_same_name_keeps_it():
    party = Party("ohshit", ["Rami", "Sam", "Sam"], options=SHORT["ohshit"]).start()
    claim(party, party.newcomer(), 1)
    party.play_to_the_end()
    delete_account(party.players[1])
    assert [sitter.name for sitter in party.table.seats] == ["Rami", "Anonymous", "Sam"]


def test_opponents_keep_an_anonymous_row_which_a_rebuild_keeps_too():
    rami, lea, _sam = friends()
    for _ in range(2):
        played([rami, lea])
    before = browser_of(rami).get(f"/api/v1/players/{rami.pk}/stats/").json()["games"][1]
    delete_account(lea)
    counted = totals()
    call_command("rebuild_stats", stdout=StringIO())
    assert totals() == counted
    after = browser_of(rami).get(f"/api/v1/players/{rami.pk}/stats/").json()["games"][1]
    assert after["opponents"] == [
        before["opponents"][0] | {"name": "Anonymous", "is_public": False}
    ]
    page = browser_of(rami).get(f"/players/{rami.pk}/ohshit/").text
    assert "Against each opponent" in page and "Buried most by" in page


def test_a_finished_table_does_not_say_that_a_deleted_winner_left():
    party = begun(friends()).play_to_the_end()
    [winner] = party.table.match.state.ending.winners
    delete_account(party.players[winner])
    page = browser_of(party.players[winner - 1]).get(f"/t/{party.code}/").text
    assert "<bdi>Anonymous</bdi> wins!" in page
    assert "those who stayed" not in page and 'class="muted">left<' not in page


def test_a_tally_that_was_kept_for_someone_goes_with_their_account():
    party = Party("ohshit", ["Rami", "Lea"])
    party.do(party.people[1], seating.AddFriend(name="Teta"))
    models.Seat.objects.update(wins=1)
    store.cache.clear()
    assert party.do(party.people[1], leaving.Leave()).tallies
    delete_account(party.players[1])
    assert party.table.tallies == []


@pytest.mark.parametrize("ending", ["before", "afterwards", "thrown out"])
def test_what_someone_told_of_themselves_in_bluff_goes_with_their_account(packs, ending):
    party = Party("bluff", ["Rami", "Lea", "Sam", "Nour"], options={"rounds": 3}).start()
    while party.view.number < 2:
        party.do(party.host, play.Skip())
    subject = party.view.question.subject
    for seat in range(4):
        party.move(seat, {"type": "write", "text": "Zqtruth!" if seat == subject else "zqlie"})
    party.do(party.host, play.ThrowOut() if ending == "thrown out" else play.Skip())
    if ending == "afterwards":
        delete_account(party.players[subject])
    while party.table.running:
        party.do(party.holder(party.table.host), play.Skip())
    if ending == "before":
        assert tables_holding("zqtruth")
        delete_account(party.players[subject])
    assert tables_holding("zqtruth") == []
    page = browser_of(party.players[subject - 1]).get(f"/matches/{party.table.match.id}/").text
    assert ("ZQLIE" in page) == (ending != "thrown out")


@pytest.mark.parametrize("is_over", [False, True])
def test_an_answer_goes_from_those_who_guessed_it_and_from_no_other_round(packs, is_over):
    party = Party("bluff", ["Rami", "Lea", "Sam", "Nour"], options={"rounds": 3}).start()
    for number in (1, 2, 3):
        if number == 2:
            subject = party.view.question.subject
            guesser, liar, _other = (seat for seat in range(4) if seat != subject)
            typed = {subject: "Zqsnails", guesser: "the zq-snails", liar: "zqlie"}
        else:
            typed = {0: "zqsnails"}
        for seat in range(4):
            party.move(seat, {"type": "write", "text": typed.get(seat, f"other {seat}")})
        for _ in range(2 if is_over or number < 3 else 0):
            party.do(party.host, play.Skip())
    match = party.table.match.id
    delete_account(party.players[subject])

    replay = program_of(party.players[guesser]).get(f"/api/v1/matches/{match}/replay/")
    assert tables_holding("zq-snails") == []
    if not is_over:
        assert "ZQSNAILS" in party.view.choices
        party.play_to_the_end()
        replay = program_of(party.players[guesser]).get(f"/api/v1/matches/{match}/replay/")
    views = [step["view"] for step in replay.json()["results"]]
    lasts = {view["number"]: view["last"] for view in views if view["phase"] == "reveal"}
    assert ["ZQSNAILS" in str(lasts[number]) for number in (1, 2, 3)] == [True, False, True]
    assert "ZQLIE" in str(lasts[2])
    during = [view | {"last": None} for view in views if view["number"] == 2]
    assert "SNAILS" not in str(during)


def test_a_truth_that_was_typed_in_a_claimed_seat_goes_with_whoever_typed_it(packs):
    players = [registered(name) for name in ("Rami", "Lea", "Sam", "Nour")]
    party = Party("bluff", players=players, options={"rounds": 3}).start()
    while party.view.number < 2:
        party.do(party.host, play.Skip())
    subject, guest = party.view.question.subject, party.newcomer("Zed")
    party.do(guest, hosting.Claim(seat=subject))
    party.do(party.people[subject], hosting.AnswerClaim(player=guest.id, approve=True))
    party.move(subject, {"type": "write", "text": "Zqtruth!"})
    while party.table.running:
        party.do(party.holder(party.table.host), play.Skip())
    assert tables_holding("zqtruth")
    delete_account(Player.objects.get(pk=guest.id))
    assert tables_holding("zqtruth") == []


@pytest.mark.parametrize("is_over", [False, True])
def test_an_answer_in_bluff_goes_at_once_from_a_table_that_shows_it(packs, is_over):
    party = Party("bluff", ["Rami", "Lea", "Sam", "Nour"], options={"rounds": 2}).start()
    while party.view.number < 2:
        party.do(party.host, play.Skip())
    subject, painter = party.view.question.subject, Painter("en", ("en",))
    for seat in range(4):
        party.move(seat, {"type": "write", "text": "Zqtruth!" if seat == subject else "zqlie"})
    for _ in range(1 + is_over):
        held = party.do(party.host, play.Skip())
    other = party.players[subject - 1]
    assert "ZQTRUTH" in str(describe(held, other.pk, 0))
    painter.paint(held, other.pk)
    store.cache[party.code] = held
    delete_account(party.players[subject])
    cached = party.table
    shown = f"{describe(cached, other.pk, 0)} {painter.paint(cached, other.pk)}"
    assert ("ZQTRUTH" in shown, "ZQLIE" in shown) == (False, True)
    assert tables_holding("zqtruth") == []
    assert party.play_to_the_end().table.status == "finished"
    assert tables_holding("zqtruth") == []


@pytest.mark.parametrize("game", [slug for slug, rules in GAMES.items() if rules.plays_own_cards])
def test_a_running_game_loses_the_undealt_cards_of_a_writer_who_is_not_there(packs, game):
    party, teta = party_with_a_marked_pack(game), registered("Jiddo")
    card_model(GAMES[game].card_kind).everything.filter(pack=party.pack).update(author=teta)
    match = party.start().table.match
    dealt = engine.shown(GAMES[game], match.state)
    undealt = {n for n, card in enumerate(match.cards) if card.own and n not in dealt}
    delete_account(teta)
    stored = frozen_cards(models.Match.objects.get())
    assert undealt and [n for n in undealt if MARK in str(stored[n])] == []
    table = party.play_to_the_end().table
    assert table.status == "finished"
    assert not undealt & engine.shown(GAMES[game], table.match.state)


@pytest.mark.parametrize("is_claimed", [False, True])
def test_a_running_game_loses_the_undealt_cards_written_in_its_lobby(packs, is_claimed):
    party = Party("blitz")
    party.do(party.people[1], writing.Write("I keep zqbees.", "no_bull"))
    party.do(party.people[2], writing.Write("I keep zqgoats.", "no_bull"))
    party.start()
    if is_claimed:
        claim(party, party.newcomer(), 1)
    delete_account(party.players[1])
    assert tables_holding("zqbees") == []
    texts = [card.text for card in party.play_to_the_end().table.match.cards if card and card.own]
    assert texts == ["I keep zqgoats."]
