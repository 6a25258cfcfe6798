"""Cards that the players write in the lobby."""

import json
import re

import pytest
from django.test import Client

from accounts.lifecycle import delete_account
from decks.models import Fact
from games import models
from games.records import players
from games.storage import store
from games.storage.people import Person
from games.tables import hosting, leaving, lobby, play, seating, writing
from games.tables.writing import MOST_WRITTEN, WrittenWords
from guards.refusals import Refusal
from tests.accounts.people import browser_of, program_of, registered, sign_up
from tests.games.party import Party
from tests.games.tables.refused import refused
from tests.games.test_wordings import page_for, speaking, table_for

pytestmark = pytest.mark.usefixtures("packs")
TWIN = "I have a twin in Zahlé."


def write(party, seat, text=TWIN, **fields):
    fields = fields or {"answer": "bullshit"}
    return party.do(party.holder(seat), writing.Write(text=text, seat=seat, **fields))


def texts(party, seat):
    return [card["text"] for card in table_for(party, seat)["written"]]


def at_our_own(party):
    assert party.start().play_until(lambda t: (fact := t.match.views.view.fact) and fact.own)
    return party


def test_a_program_writes_changes_and_withdraws_a_card():
    party = Party("bullshit")
    api, path = program_of(party.players[1]), f"/api/v1/tables/{party.code}"
    [card] = api.post(f"{path}/write/", {"text": TWIN, "answer": "bullshit"}).json()["written"]
    changed = card | {"text": "I have two.", "answer": "no_bull"}
    assert api.post(f"{path}/write/", changed).json()["written"] == [changed]
    assert refused(party, party.host, writing.Unwrite(id=card["id"])) == "invalid"
    assert refused(party, party.host, writing.Write("Mine.", "no_bull", id=card["id"])) == "invalid"
    assert api.post(f"{path}/unwrite/", {"id": card["id"]}).json()["written"] == []


def test_a_card_sent_twice_is_one_card():
    party = Party("bullshit")
    write(party, 0)
    write(party, 0, f"  {TWIN} ")
    assert texts(party, 0) == [TWIN]


@pytest.mark.parametrize(
    ("game", "command"),
    [
        ("bullshit", writing.Write(" \u200b", "no_bull")),
        ("bullshit", writing.Write("x" * 301, "no_bull")),
        ("bullshit", writing.Write("A\x00B", "no_bull")),
        ("bullshit", writing.Write("A\uffffB", "no_bull")),
        ("bullshit", writing.Write("No answer.")),
        ("blitz", writing.Write("A dare.", kind="social")),
        ("betshil", writing.Write("A fact.", "no_bull")),
        ("ohshit", writing.Write("A fact.", "no_bull")),
    ],
)
def test_a_card_that_cannot_be_played_is_refused(game, command):
    party = Party(game)
    assert refused(party, party.host, command) == "invalid"


def test_each_writes_a_limited_number_at_a_limited_rate():
    party = Party("bullshit")
    for number in range(MOST_WRITTEN):
        write(party, 0, f"Fact {number}.")
    assert refused(party, party.host, writing.Write("One more.", "no_bull")) == "invalid"
    with pytest.raises(Refusal) as refusal:
        [write(party, 0, "Fact 0.") for _ in range(60)]
    assert refusal.value.code == "throttled"


def test_writing_is_for_those_seated_in_a_lobby_whose_host_allows_it():
    party, card = Party("blitz"), writing.Write(TWIN, "no_bull")
    write(party, 1)
    assert refused(party, party.newcomer(), card) == "forbidden"
    party.do(party.host, lobby.Settings(writing=False))
    assert refused(party, party.people[1], card) == "forbidden"
    assert not any(fact.own for fact in party.start().table.match.cards)
    assert refused(party, party.people[1], card) == "already_started"


def test_the_others_and_the_tv_learn_how_many_and_never_what():
    party = Party("bullshit")
    write(party, 1)
    tv = Client().get(f"/t/{party.code}/screen/").text
    for page in (tv, page_for(party, 0, "en")):
        assert ("1 card written" in page, "twin in" in page) == (True, False)
    as_host = table_for(party, 0)
    assert [seat["written"] for seat in as_host["seats"]] == [0, 1, 0]
    assert "twin in" not in json.dumps(as_host)
    assert TWIN in page_for(party, 1, "en")


def test_the_host_is_told_who_is_still_typing():
    party = Party("bullshit")
    party.do(party.people[1], writing.Typing(typing=True))
    assert re.search(r"Still writing:\s<bdi>Lea</bdi>", page_for(party, 0, "en"))
    write(party, 1)
    assert "Still writing" not in page_for(party, 0, "en")


@pytest.mark.parametrize("language", ["en", "fr", "ar"])
def test_there_are_enough_prompts(language):
    prompts = Client().get("/api/v1/prompts/", headers={"Accept-Language": language}).json()
    assert (len(set(prompts["fact"])) >= 40, len(set(prompts["dare"])) >= 20) == (True, True)
    assert all(re.search("[ا-ي]", text) for text in prompts["fact"]) == (language == "ar")


def test_a_friend_on_a_shared_phone_writes_under_their_own_name():
    party = Party("blitz", ["Rami"])
    party.do(party.host, seating.AddFriend(name="Teta"))
    write(party, 1)
    assert "Written by <bdi>Teta</bdi>" in page_for(at_our_own(party), 0, "en")


def test_writers_take_turns():
    party = Party("blitz", options={"facts": 8})
    for seat, count in enumerate((6, 1, 2)):
        for number in range(count):
            write(party, seat, f"Fact {number} by {seat}.")
    dealt = party.start().table.match.cards
    assert [fact.own is not None for fact in dealt] == [False, True] * 4
    assert sorted(fact.own.writer for fact in dealt[1:6:2]) == [0, 1, 2]


def test_a_written_card_is_text_in_its_own_language_for_everyone():
    party = speaking(Party("blitz"), "en", "ar", "fr")
    party.do(party.people[1], writing.Write("<b>عندي</b> توأم", "no_bull"))
    assert table_for(party, 0)["left_out"] == [0, 2]
    shown = 'dir="rtl" lang="ar">&lt;b&gt;عندي&lt;/b&gt; توأم<'
    assert shown in page_for(at_our_own(party), 2, "fr")


def test_a_match_with_a_written_card_is_not_rated():
    party = Party("blitz", players=[registered("Rami"), registered("Lea")])
    assert party.start().table.match.rated
    party.do(party.host, play.End())
    party.do(party.host, lobby.Next())
    write(party, 1)
    assert not party.start().table.match.rated


def test_removing_a_player_removes_their_cards():
    party = Party("blitz")
    write(party, 1)
    write(party, 2, "I can juggle.")
    party.do(party.host, leaving.Remove(seat=1))
    assert [card.text for card in party.table.written] == ["I can juggle."]


def test_those_never_dealt_carry_over_and_are_kept_in_no_match():
    party = Party("blitz", options={"facts": 3})
    for text in (TWIN, "I can juggle."):
        write(party, 1, text)
    party.start().play_to_the_end()
    party.do(party.host, lobby.Next(game="betshil"))
    assert texts(party, 1) == []
    party.do(party.host, lobby.Configure(game="bullshit"))
    [undealt] = texts(party, 1)
    assert undealt[:12] not in str(list(models.Match.objects.values_list()))


def test_a_table_remembers_only_each_seats_latest_dealt_cards(monkeypatch):
    monkeypatch.setattr("games.tables.writing.MOST_REMEMBERED", 2)
    party = Party("blitz", options={"facts": 4})
    for seat, text in [(0, TWIN), (1, "I can juggle."), (1, "I can ski."), (1, "I can sew.")]:
        write(party, seat, text)
        party.start().play_to_the_end().do(party.host, lobby.Next())
    assert [card.text for card in party.table.written] == [TWIN, "I can ski.", "I can sew."]


def test_one_that_was_frozen_and_never_came_up_is_in_no_replay():
    party = Party("bullshit")
    write(party, 1)
    party.start().do(party.host, play.End())
    assert "twin in" not in str(list(models.Match.objects.values_list()))
    party.do(party.host, lobby.Next())
    assert texts(party, 1) == [TWIN]


def test_a_card_that_the_host_throws_out_is_gone_from_the_table_and_the_replay():
    party = Party("blitz", options={"facts": 4})
    write(party, 1)
    assert refused(at_our_own(party), party.people[2], play.ThrowOut()) == "forbidden"
    party.do(party.host, play.ThrowOut())
    assert "twin in" not in page_for(party, 2, "en")
    match = party.play_to_the_end().table.match.id
    replay = program_of(party.players[2]).get(f"/api/v1/matches/{match}/replay/")
    assert (replay.status_code, "twin in" in replay.text) == (200, False)


def test_a_registered_writer_keeps_theirs_with_one_tap():
    party = Party("blitz", players=[registered("Rami"), registered("Lea")])
    write(party, 1)
    assert "Keep the cards that I wrote" in page_for(party.start().play_to_the_end(), 1, "en")
    for _tap in range(2):
        party.do(party.people[1], writing.Keep())
    [fact] = Fact.everything.filter(pack__owner=party.players[1])
    assert (fact.text, fact.answer) == (TWIN, "bullshit")


def test_a_guest_can_keep_theirs_once_registered():
    party = Party("blitz")
    write(party, 1)
    assert refused(party.start().play_to_the_end(), party.people[1], writing.Keep()) == "forbidden"
    sign_up(browser_of(party.players[1]), "lea")
    party.do(party.people[1], writing.Keep())
    assert Fact.everything.get(pack__owner__username="lea").text == TWIN


@pytest.mark.parametrize("has_left", [False, True])
def test_in_a_game_the_host_can_withdraw_a_writer_s_cards_even_once_they_have_left(has_left):
    party = Party("blitz")
    write(party, 1)
    party.start()
    if has_left:
        assert "The cards that you wrote will wait for you here." in page_for(party, 1, "en")
        party.do(party.people[1], leaving.Leave())
        assert "Withdraw their cards" in page_for(party, 0, "en")
    party.do(party.host, leaving.Remove(seat=1))
    assert not party.play_until(lambda t: (fact := t.match.views.view.fact) and fact.own)


def test_a_card_that_was_kept_in_a_chosen_pack_is_dealt_once():
    party = Party("blitz", players=[registered("Rami"), registered("Lea")])
    write(party, 0)
    party.do(party.host, writing.Keep())
    party.do(party.host, lobby.Configure(packs=[Fact.everything.get(text=TWIN).pack_id]))
    assert [fact.text for fact in party.start().table.match.cards if fact.own] == [TWIN]


@pytest.mark.parametrize("change", [lobby.Configure(game="betshil"), lobby.Settings(writing=False)])
def test_nobody_is_still_typing_in_a_field_that_has_gone(change):
    party = Party("blitz")
    party.do(party.people[1], writing.Typing(typing=True))
    assert not party.do(party.host, change).seats[1].typing


def test_cards_wait_undealt_for_a_writer_who_has_got_up():
    party = Party("blitz")
    write(party, 1)
    party.do(party.people[1], leaving.Leave())
    assert not any(fact.own for fact in party.start().table.match.cards)
    party.play_to_the_end().do(party.host, lobby.Next())
    party.do(party.people[1], seating.Join())
    assert [card.text for card in store.load(party.code).cards_written_by(2)] == [TWIN]
    assert at_our_own(party).view.fact.writer == 2


def test_cards_that_wait_go_with_their_writer_s_account():
    party = Party("blitz")
    write(party, 1)
    party.do(party.people[1], leaving.Leave())
    delete_account(party.players[1])
    assert party.table.written == []


def test_cards_that_come_with_a_claim_are_dealt_and_cannot_be_read():
    party, nosy = Party("blitz"), registered("Nosy")
    [card] = write(party, 1).written
    party.lose_connection(1).do(Person.of(nosy), hosting.Claim(seat=1))
    party.do(party.host, hosting.AnswerClaim(player=nosy.pk, approve=True))
    party.players[1] = nosy
    party.do(Person.of(nosy), writing.Keep())
    assert (texts(party, 1), Fact.everything.filter(text=TWIN).count()) == ([], 0)
    assert TWIN not in page_for(party, 1, "en")
    assert TWIN not in str(players.export(nosy)["written"])
    rewriting = writing.Write("Mine now.", "no_bull", id=card.id)
    assert refused(party, Person.of(nosy), rewriting) == "invalid"
    assert at_our_own(party).view.fact.text == TWIN


def test_a_card_is_not_edited_into_the_words_of_another():
    party = Party("blitz")
    write(party, 0)
    second = write(party, 0, "I snore.").written[1]
    assert refused(party, party.host, writing.Write(TWIN, "no_bull", id=second.id)) == "invalid"
    assert texts(party, 0) == [TWIN, "I snore."]


def test_a_corrected_card_that_is_kept_again_replaces_the_first():
    party = Party("blitz", players=[registered("Rami")])
    [card] = write(party, 0).written
    party.do(party.host, writing.Keep())
    write(party, 0, "I have a twin.", answer="no_bull", id=card.id)
    party.do(party.host, writing.Keep())
    kept = Fact.everything.filter(pack__owner=party.players[0])
    assert list(kept.values_list("text", "answer")) == [("I have a twin.", "no_bull")]


def test_a_story_a_language_and_a_translation_are_dealt_and_kept():
    party = Party("blitz", players=[registered("Rami"), registered("Lea")])
    french = {"text": "J’ai un jumeau.", "note": "Il s’appelle Sami."}
    card = {"text": "عندي توأم.", "note": "اسمه سامي.", "language": "ar", "answer": "no_bull"}
    card["translations"] = {"fr": french}
    reply = program_of(party.players[0]).post(
        f"/api/v1/tables/{party.code}/write/", card, content_type="application/json"
    )
    assert reply.json()["written"] == [card | {"id": party.table.written[0].id}]
    at_our_own(party).move(1, {"type": "call", "call": "no_bull", "bet": 0})
    assert french["note"] in page_for(party, 1, "fr")
    party.do(party.host, writing.Keep())
    kept = Fact.everything.get(text=card["text"])
    assert (kept.language, kept.note) == ("ar", card["note"])
    assert kept.words_in("fr")["note"] == french["note"]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"translations": {"en": WrittenWords("Again.")}}, "invalid"),
        ({"translations": {"fr": WrittenWords(" ")}}, "invalid"),
        ({"note": "x" * 301}, "invalid"),
        ({"note": "What the fuck."}, "invalid"),
        (
            {"translations": dict.fromkeys(["fr", "ar"], WrittenWords(*["🦊" * 300] * 2))},
            "too_large",
        ),
    ],
)
def test_all_of_a_card_s_words_are_checked(fields, code):
    party = Party("blitz")
    party.do(party.host, lobby.Settings(family=True))
    assert refused(party, party.host, writing.Write(TWIN, "no_bull", **fields)) == code


def test_what_a_command_puts_into_words_is_in_its_sender_s_language():
    party = Party("blitz", players=[registered("Rami"), registered("Lea")])
    write(party, 1)
    party.do(lea := Person.of(party.players[1], "es", "fr"), writing.Keep())
    assert Fact.everything.get(text=TWIN).pack.name == "Affirmations du salon"
    with pytest.raises(Refusal, match="24 caractères"):
        party.do(lea, seating.AddFriend(name="Marie-Antoinette de Saint-Exupéry"))
