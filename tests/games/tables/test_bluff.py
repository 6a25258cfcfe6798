"""Bluff at a table: its cards, its typed moves, and what the log keeps of them."""

import pytest
from msgspec.structs import replace

from decks.admin.facts import play_record
from decks.models import Fact
from decks.writing.keeping import keep
from games import models
from games.records import bookmarks
from games.rules.bluff.questions import questions
from games.screen import replies
from games.screen.languages import Screen
from games.screen.painter import paint_afresh
from games.tables import card_feedback, cards, dealing, leaving, lobby, play, presence, seating
from games.tables.writing import Write
from guards.refusals import Refusal
from tests.accounts.people import registered
from tests.decks.making import as_csv, published
from tests.games.party import Party

pytestmark = pytest.mark.usefixtures("packs")
HEADINGS = ["text", "answer", "gap", "decoys", "children", "text_fr", "gap_fr", "decoys_fr"]


def write(party, *texts):
    for seat, text in enumerate(texts):
        party.move(seat, {"type": "write", "text": text})


def skip(party, times=1):
    for _ in range(times):
        party.do(party.host, play.Skip())


def page(party, seat=0, language="en"):
    return "".join(
        paint_afresh(party.table, party.people[seat].id, Screen(language, (language,))).values()
    )


def mixed_pack():
    def row(n):
        gap = ("ate", "sold|wore|hid") if n < 5 else ("", "")
        french = ("mangé", "vendu|porté|caché") if n < 3 else ("", "")
        return (f"King {n} ate it.", "true", *gap, "yes", f"Le roi {n} l’a mangé.", *french)

    return published(as_csv([HEADINGS, *map(row, range(9))]), "Kings")


@pytest.mark.parametrize(("language", "count"), [("en", 5), ("fr", 3)])
def test_f2_only_facts_with_a_gap_in_the_game_s_language_are_dealt(language, count):
    party = Party("bluff", packs=[mixed_pack().pk], options={"language": language})
    assert f"a shorter game, of {count} rounds" in page(party)
    assert party.start().view.of == count


def test_f2_with_no_gap_in_the_game_s_language_it_does_not_start():
    with pytest.raises(Refusal, match="too few cards"):
        Party("bluff", packs=[mixed_pack().pk], options={"language": "ar"}).start()


def test_f2_a_fact_heard_in_bluff_is_heard_in_the_other_games():
    party = Party("bluff", options={"rounds": 2, "about_us": False}).start().play_to_the_end()
    heard = {card.id for card in party.table.match.cards}
    party.do(party.host, lobby.Next(game="blitz"))
    assert set(dealing.seen_before(party.table)) == heard and len(heard) == 2


def test_f3_a_table_is_not_asked_a_question_twice_and_a_family_only_those_for_children():
    party, asked = Party("bluff", options={"rounds": 24}), []
    party.do(party.host, lobby.Settings(family=True))
    Fact.objects.update(children=True)
    for _ in range(4):
        party.start()
        while party.table.running:
            skip(party)
        asked += [card.id for card in party.table.match.cards if card and card.is_question]
        party.do(party.host, lobby.Next())
    assert len(set(asked)) == len(asked) == 48
    assert set(asked) <= {card.id for card in questions(for_children=True)}


@pytest.mark.parametrize("text", ["", "???", "x" * 41, 7, None, "\ud800"])
def test_f4_a_bad_text_is_invalid_and_the_player_may_try_again(text):
    party = Party("bluff").start()
    with pytest.raises(Refusal) as refused:
        write(party, text)
    assert refused.value.code == "invalid"
    write(party, f" {'é' * 40} ")
    assert party.view.done == [0]


def test_a_typed_move_is_offered_by_name_and_refused_out_of_turn():
    party = Party("bluff").start()
    assert replies.describe(party.table, party.host.id, 0).typed_moves == ["write"]
    write(party, "socks")
    assert replies.describe(party.table, party.host.id, 0).typed_moves == []
    with pytest.raises(Refusal) as refused:
        write(party, "shoes")
    assert refused.value.code == "illegal_move"


def test_a_lie_is_refused_if_it_is_far_longer_as_shown_than_as_typed():
    party = Party("bluff").start()
    with pytest.raises(Refusal, match="360 characters"):
        write(party, "ﷺ" * 20)
    write(party, "œuf " * 9 + "œufs")


@pytest.mark.parametrize("typed", ["merde", 'mer"de', "«mer»de"])
def test_a_family_table_refuses_a_lie_that_is_rude_as_typed_or_as_shown(typed):
    party = Party("bluff")
    Fact.objects.update(children=True)
    party.do(party.host, lobby.Settings(family=True))
    with pytest.raises(Refusal, match="not for children"):
        write(party.start(), typed)


def test_f11_the_language_is_the_host_s_and_the_lobby_says_so():
    party = Party("bluff")
    party.host = replace(party.host, language="ar")
    party.do(party.host, presence.Arrive())
    assert "Lies are written in Arabic." in page(party, seat=1)
    party.start().do(party.people[0], presence.Arrive())
    assert replies.describe(party.table, None, 0).gap_language == party.view.language == "ar"


@pytest.mark.parametrize("picking", [False, True])
def test_f13_a_round_that_is_thrown_out_leaves_none_of_its_lies_in_the_log(picking, monkeypatch):
    monkeypatch.setattr(bookmarks, "moves_apart", lambda players: 2)
    party = Party("bluff", options={"about_us": False}).start()
    write(party, "kept lie", "twice told", "third")
    skip(party, 2)
    write(party, "twice told", "unkind", *["nasty"] * picking)
    match = party.table.match
    bookmarks.marks_of(match.id, match.move_count, 3)
    party.do(party.host, play.ThrowOut())
    rows = [models.Move, models.Bookmark, models.Match]
    stored = str([list(model.objects.values_list()) for model in rows]).lower()
    assert "unkind" not in stored and "nasty" not in stored
    assert "TWICE TOLD" in [choice.text for choice in party.view.last.choices]
    assert "TWICE TOLD" in models.Move.objects.filter(events__contains="revealed").get().changes


def test_a_lie_stays_text_on_every_page(client):
    party = Party("bluff", options={"rounds": 2}).start()
    write(party, "<i>x</i>y", "b", "c")
    pages = [page(party, 1)]
    party.move(1, {"type": "pick", "choice": party.view.choices.index("<I>X</I>Y")})
    skip(party)
    pages.append(page(party, 1))
    party.play_to_the_end()
    client.force_login(party.players[1])
    pages.append(client.get(f"/matches/{party.table.match.id}/").text)
    assert all("&lt;I&gt;X" in html and "<I>" not in html for html in pages)
    assert "Fooled <bdi>Lea</bdi>" in pages[-1]


def test_editors_see_how_often_the_truth_is_found_apart_from_the_calls():
    party = Party("bluff", options={"rounds": 2}).start()
    fact = Fact.objects.get(pk=party.table.match.cards[party.view.question.card].id)
    write(party, "a1", "b1", "c1")
    for seat, text in enumerate(["STATEMENT", "A1"]):
        party.move(seat, {"type": "pick", "choice": party.view.choices.index(text)})
    skip(party)
    assert card_feedback.card_to_thumb(party.table) == party.view.last.card
    party.play_to_the_end()
    fact.refresh_from_db()
    assert (fact.times_dealt, fact.times_called) == (1, 0)
    assert play_record(fact) == "Picks among lies: 2. The truth was found in 50%."


@pytest.mark.parametrize("writer_plays", [True, False])
def test_f16_a_private_fact_is_left_out_of_a_game_in_which_its_writer_plays(writer_plays):
    party = Party("bluff", players=[registered("Rami"), registered("Lea")])
    pack = keep(party.players[0], "fact", [{"text": "Teta kept a goat.", "answer": "no_bull"}])
    writer = party.players[1] if writer_plays else registered("Teta")
    Fact.everything.filter(pack=pack).update(gap="goat", decoys=["a", "b", "c"], author=writer)
    party.do(party.host, lobby.Configure(packs=[pack.pk]))
    assert ("if its writer is playing" in page(party)) == writer_plays
    match = party.start().table.match
    assert any(card.own for card in match.cards) != writer_plays
    assert match.rated == writer_plays


def test_f13_a_round_that_is_thrown_out_loses_a_leaver_s_lie_too():
    party = Party("bluff", options={"about_us": False}).start()
    party.move(2, {"type": "write", "text": "parting shot"})
    party.do(party.people[2], leaving.Leave())
    write(party, "one", "other")
    party.do(party.host, play.ThrowOut())
    rows = [models.Move, models.Match]
    assert "parting" not in str([list(model.objects.values_list()) for model in rows]).lower()


@pytest.mark.parametrize(("rounds", "left_out"), [(3, []), (4, [1])])
def test_f11_a_translation_with_no_gap_counts_as_no_wording(rounds, left_out):
    party = Party("bluff", packs=[mixed_pack().pk], options={"language": "en", "rounds": rounds})
    party.do(replace(party.people[1], language="fr"), presence.Arrive())
    assert cards.available_cards(party.table).left_out(party.table) == left_out
    assert sum("fr" in card.gapped for card in party.start().table.match.cards if card.id > 0) == 3


def test_the_lobby_counts_no_written_cards_since_bluff_deals_none():
    party = Party("blitz")
    party.do(party.people[1], Write("I keep bees.", "no_bull"))
    assert "1 card written" in page(party)
    party.do(party.host, lobby.Configure(game="bluff"))
    assert "1 card written" not in page(party)


def test_f15_each_friend_on_a_shared_phone_has_the_whole_time_to_write_and_to_pick():
    party = Party("bluff")
    party.do(party.people[1], seating.AddFriend(name="Teta"))
    assert party.start().table.match.state.clock.length == 2 * 45_000
    skip(party)
    assert party.table.match.state.clock.length == 2 * 25_000


@pytest.mark.parametrize(("leaves", "winner"), [(False, 1), (True, 2)])
def test_f13_a_leaver_s_award_goes_to_the_best_of_those_who_stayed(leaves, winner):
    party = Party("bluff", options={"rounds": 2, "about_us": False}).start()
    write(party, "a1", "b1", "c1")
    for seat, text in enumerate(["B1", "C1", "B1"]):
        party.move(seat, {"type": "like", "choice": party.view.choices.index(text)}, play.Aside)
    skip(party)
    if leaves:
        party.do(party.people[1], leaving.Leave())
    while party.table.running:
        skip(party)
    assert [(a.name, a.seat) for a in party.table.match.awards] == [("best_liked", winner)]
