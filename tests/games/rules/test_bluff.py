from collections import Counter
from random import Random

import msgspec
import pytest

from games.rules import engine
from games.rules.base import Absence, Leave, Return, Skip, ThrowOut, Withdraw
from games.rules.bluff import questions, staging, words
from games.rules.bluff.state import BLANK, NAME, Like, Next, NoTruth, Pass, Pick, Revealed, Write
from games.rules.game import CardPlay
from games.rules.wordings import Viewer
from tests.games.rules.playing import Playing, bluff_supply


def game(players=3, **options):
    return Playing("bluff", players, **{"about_us": False} | options)


def write(playing, *texts):
    """In seat order. None passes, and an empty text does nothing."""
    for seat, text in enumerate(texts):
        if text != "":
            playing.play(seat, Pass() if text is None else Write(text))
    return playing


def pick(playing, *texts):
    choices = playing.view().choices
    for seat, text in enumerate(texts):
        if text:
            playing.play(seat, Pick(choices.index(text)))
    return playing


def to_round(playing, number):
    while (playing.view().number, playing.view().phase) != (number, "write"):
        playing.table(Skip())
    return playing


def about_someone(players=3, **options):
    playing = to_round(game(players, about_us=True, **options), 2)
    subject = playing.view().question.subject
    return playing, subject, [seat for seat in range(players) if seat != subject]


def test_f1_two_to_eight_players_write_pick_and_see_the_reveal_for_each_round():
    playing, phases = game(2, rounds=2), []
    while not playing.winners:
        phases.append(playing.view().phase)
        playing.table(Skip())
    assert phases == ["write", "pick", "reveal"] * 2
    assert (playing.game.min_players, playing.game.max_players) == (2, 8)


def test_f2_a_fact_is_shown_with_its_gap_blanked_and_the_unheard_come_first():
    playing = game(rounds=2, supply=bluff_supply(5), seen={1, 2, 3})
    assert {card.id for card in playing.cards} == {4, 5}
    assert playing.view().question.text == f"Man {playing.cards[0].id} boiled down ___."


def test_f2_too_few_facts_make_a_shorter_game():
    assert game(rounds=8, supply=bluff_supply(3), about_us=True).view().of == 3


def test_f2_withdrawing_the_facts_to_come_does_not_make_a_scored_round_the_double_one():
    playing = game(rounds=3, supply=bluff_supply(3, own={})).table(Skip()).table(Skip())
    view = playing.table(Withdraw((-1, -2, -3))).view()
    assert (view.phase, view.number, view.of) == ("reveal", 1, 2)
    assert playing.table(Skip()).view().phase == "over"


def test_f3_even_rounds_are_about_everyone_once_before_anyone_twice():
    playing, subjects = game(4, bots=[3], about_us=True), []
    for number in range(1, 13):
        subjects.append(subject := to_round(playing, number).view().question.subject)
        if subject is not None:
            assert not playing.moves(3)
            playing.play(subject, Write("true"))
    assert subjects[::2] == [None] * 6
    assert sorted(subjects[1:6:2]) == sorted(subjects[7::2]) == [0, 1, 2]


@pytest.mark.parametrize("lack", ["a bot", "someone away", "the option"])
def test_f3_a_round_about_someone_needs_three_connected_people(lack):
    playing = game(bots=[2] * (lack == "a bot"), about_us=lack != "the option")
    playing.table(Absence((2,) * (lack == "someone away")))
    assert to_round(playing, 2).view().question.subject is None


def test_f3_a_program_reads_the_subject_s_name_in_the_question():
    playing, subject, _ = about_someone()
    names = ["Rami", "Lea", "Sam"]
    view = playing.game.in_words(playing.view(), Viewer(playing.cards, ["ar"], names=names))
    assert names[subject] in view.question.text and view.question.language == "ar"


def test_f4_a_lie_is_final_and_others_learn_only_that_it_is_in():
    typed, passed = write(game(), "socks"), write(game(), None)
    assert (typed.moves(0), engine.typed_moves(typed.game, typed.state, 0)) == ([], {})
    assert (typed.view(1), typed.events) == (passed.view(1), passed.events)
    assert (typed.view(1).done, typed.view(0).written) == ([0], "SOCKS")


def test_f4_those_who_pass_get_the_least_used_decoys_which_score_as_their_own():
    playing = write(game(4), "Milk", None, None, None)
    given = [playing.view(seat).written for seat in range(4)]
    assert sorted(given[:3]) == ["MILK", "OLD BOOTS", "SEAWEED"]
    pick(playing, given[1]).table(Skip())
    assert playing.view().scores[1] == 1


def test_f4_whoever_runs_out_of_time_has_no_lie():
    playing = write(game(), "socks").time_out().time_out()
    assert [choice.writers for choice in playing.view().last.choices if choice.writers] == [[0]]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Old Boots!", "old-boots"),
        ("the sea", "a SEA."),
        ("the cat", "thecat"),
        ("crème brûlée", "la creme brulee"),
        ("l’œuf", "oeuf"),
        ("de l'eau", "eau"),
        ("d’huile", "l'huile"),
        ("de sable", "du sable"),
        ("au chocolat", "chocolat"),
        ("بالملح", "الملح"),
        ("للقطط", "قطط"),
        ("الْقَهْوَة", "قهوه"),
        ("أرنب", "ارنـــب"),
        ("إبريق", "ابريق"),
        ("حلوى", "حلوي"),
        ("so\u200bcks", "ｓｏｃｋｓ"),
    ],
)
def test_f5_the_same_lies_become_one_choice_with_several_writers(one, other):
    playing = write(game(), one, other, "llamas").table(Skip())
    assert [0, 1] in [choice.writers for choice in playing.view().last.choices]


@pytest.mark.parametrize(("one", "other"), [("cat", "cats"), ("🦄", "🐪"), ("سؤال", "سوال")])
def test_f5_other_differences_count(one, other):
    assert not words.forms(words.shown(one)) & words.forms(words.shown(other))


@pytest.mark.parametrize("text", ["???", " ", "the", "\u064e\u0640", "\u200b", "\u3164"])
def test_f5_a_text_with_nothing_else_in_it_says_nothing(text):
    assert not words.says_something(text)


@pytest.mark.parametrize("truth", ["Urine!", "de l'urine"])
def test_f5_whoever_writes_the_truth_in_any_wording_is_told_alone_and_may_pick_it(truth):
    playing = write(game(), truth, "socks", "tea")
    assert [playing.view(seat).wrote_the_truth for seat in (0, 1, None)] == [True, False, False]
    assert playing.view().choices.count("URINE") == 1 and len(playing.view().choices) == 4
    assert pick(playing, "URINE", "URINE", "SOCKS").view().scores == [2, 3, 0]


def test_f5_a_lie_that_the_subject_later_gives_as_the_truth_adds_no_choice():
    playing, subject, (one, other) = about_someone()
    playing.play(one, Write("snails")).play(other, Write("ants")).play(subject, Write("Snails."))
    assert playing.view(one).wrote_the_truth
    assert playing.view().choices.count("SNAILS") == 1


def test_f6_decoys_make_the_choices_up_to_four_and_no_further():
    assert len(write(game(2), "socks", "socks").view().choices) == 4
    assert sorted(write(game(4), "a1", "b1", "c1", "d1").view().choices) == [
        *("A1", "B1", "C1", "D1", "URINE")
    ]


def test_f6_the_seed_decides_the_order():
    def place(seed):
        return write(game(seed=str(seed)), "a1", "b1", "c1").view().choices.index("URINE")

    places = Counter(map(place, range(120)))
    assert len(places) == 4 and min(places.values()) > 15


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("  Crème   brûlée !!", "CREME BRULEE"),
        ("« l’œuf\u00a0dur »", "L'OEUF DUR"),
        ("أَرْنَبٌ؟", "ارنب"),
        ("\u202e100%", "100%"),
    ],
)
def test_f6_nothing_but_its_meaning_sets_a_choice_apart(text, shown):
    as_a_lie = write(game(2), text, None)
    as_the_truth = game(supply=bluff_supply(text=f"It was {text}", gap=text)).table(Skip())
    assert shown in as_a_lie.view().choices and shown in as_the_truth.view().choices


def test_f7_a_pick_is_final_secret_and_never_one_s_own():
    playing = write(game(), "socks", "tea", "glue")
    own = playing.view().choices.index("SOCKS")
    assert playing.moves(0) == [Pick(n) for n in range(4) if n != own]
    pick(playing, "TEA")
    assert (playing.moves(0), playing.view(1).done, playing.view(1).picked) == ([], [0], None)


def test_f7_the_subject_does_not_pick_and_anyone_may_like_one_lie_for_no_score():
    playing, subject, (one, other) = about_someone()
    playing.play(subject, Write("snails")).play(one, Write("ants")).play(other, Write("soap"))
    ants = playing.view().choices.index("ANTS")
    assert not playing.moves(subject) and Like(ants) not in playing.asides(one)
    playing.play(subject, Like(ants)).play(other, Like(ants))
    assert not playing.asides(subject)
    assert playing.table(Skip()).view().scores == [0, 0, 0]
    assert engine.awards(playing.game, playing.events, 3)[0].name == "best_liked"


def test_f8_the_truth_scores_two_and_each_writer_one_for_each_pick_at_the_reveal():
    playing = pick(write(game(4), "tea", "tea", "glue", "soap"), "URINE", "GLUE", "TEA")
    assert playing.view().scores == [0, 0, 0, 0]
    assert pick(playing, "", "", "", "TEA").view().scores == [4, 2, 1, 0]


def test_f8_a_subject_scores_for_each_finder_and_the_last_round_scores_double():
    playing, subject, (one, other) = about_someone(rounds=2)
    playing.play(subject, Write("snails")).play(one, Write("ants")).play(other, Write("soap"))
    choices = playing.view().choices
    playing.play(one, Pick(choices.index("SNAILS"))).play(other, Pick(choices.index("ANTS")))
    assert [playing.view().scores[seat] for seat in (subject, one, other)] == [2, 6, 0]
    assert playing.view().fooled[subject] == 0


def test_f9_the_reveal_takes_the_least_picked_lie_first_and_ends_when_all_have_tapped():
    playing = pick(write(game(4), "tea", "glue", "soap", "ink"), "GLUE", "TEA", "TEA", "URINE")
    last = playing.view().last
    assert [lie.text for lie in last.lies_that_caught] == ["GLUE", "TEA"]
    assert sorted(lie.text for lie in last.lies_passed_over) == ["INK", "SOAP"]
    assert (last.truth.text, last.note[:4]) == ("URINE", "Note")
    playing.table(Absence((3,))).play(0, Next()).play(1, Next())
    assert (playing.view().phase, playing.play(2, Next()).view().phase) == ("reveal", "write")


def test_f9_the_longest_reveal_is_over_within_30_seconds():
    lies = [f"LIE {seat}" for seat in range(8)]
    playing = pick(write(game(8), *lies), *lies[1:], lies[0])
    [reveal] = playing.told(Revealed)
    assert playing.game.reveal_time(reveal) / 1000 + playing.seconds_left < 30
    assert staging.time_for_a_lie(reveal.choices) > 2000
    assert playing.time_out().view().number == 2


def test_f10_a_step_does_not_wait_for_those_who_are_away():
    playing = write(game(), "tea", "glue")
    assert (playing.view().phase, playing.seconds_left) == ("write", 60)
    assert (playing.table(Absence((2,))).view().phase, playing.seconds_left) == ("pick", 30)


@pytest.mark.parametrize("how", ["passes", "leaves", "is too slow"])
def test_f10_without_its_subject_a_round_gives_way_to_a_fact_with_the_same_number(how):
    playing, subject, (one, _) = about_someone()
    playing.play(one, Write("ants"))
    if how == "passes":
        playing.play(subject, Pass())
    else:
        playing.table(Leave(subject)) if how == "leaves" else playing.time_out()
    view = playing.view(one)
    assert (view.number, view.phase, view.question.subject, view.written) == (
        2,
        "write",
        None,
        None,
    )
    assert playing.told(NoTruth) == [NoTruth(subject)]


def test_f11_the_choices_are_in_the_game_s_language_and_the_sentence_in_the_viewer_s():
    playing = game(language="fr").table(Skip())
    view = playing.game.in_words(playing.view(), Viewer(playing.cards, ["en"]))
    assert "DE L'URINE" in view.choices and "DU LAIT" in view.choices
    assert (view.language, view.question.language) == ("fr", "en")


def test_f11_a_wording_with_no_gap_is_not_shown_before_the_reveal():
    playing = game(supply=bluff_supply(translations={"ar": {"text": "غلى رجل البول."}}))

    def in_arabic():
        return playing.game.in_words(playing.view(), Viewer(playing.cards, ["ar"]))

    assert "البول" not in msgspec.json.encode(in_arabic()).decode()
    playing.table(Skip()).table(Skip())
    assert in_arabic().last.text == "غلى رجل البول."


@pytest.mark.parametrize(
    ("scores", "fooled", "winners"),
    [([5, 4, 0], [0, 4, 0], [0]), ([4, 4, 0], [0, 2, 0], [1]), ([4, 4, 0], [2, 2, 0], [0, 1])],
)
def test_f12_most_points_win_and_then_most_players_fooled(scores, fooled, winners):
    playing = to_round(game(rounds=2), 2)
    playing.state.scores, playing.state.fooled = scores, fooled
    assert playing.table(Skip()).table(Skip()).table(Skip()).winners == winners


def test_f13_a_round_that_is_thrown_out_scores_nothing():
    playing = pick(write(game(), "tea", "glue", "soap"), "URINE", "TEA").table(ThrowOut())
    assert (playing.view().scores, playing.view().number, playing.view().last) == ([0] * 3, 2, None)


def test_f13_a_leaver_is_passed_over_and_cannot_win_but_may_return_with_their_points():
    playing = pick(write(game(rounds=2), "tea", "glue", "soap"), "URINE", "TEA", "TEA")
    write(to_round(playing.table(Leave(0)), 2), "", "ink", "salt")
    assert playing.view().phase == "pick"
    gone = playing.state
    assert playing.table(Return(0)).table(Skip()).table(Skip()).winners == [0]
    playing.state = gone
    assert playing.table(Skip()).table(Skip()).winners == [1, 2]


def test_f14_nobody_waits_for_a_bot_which_passes_and_is_right_one_time_in_two():
    found = 0
    for seed in range(200):
        playing = pick(write(game(2, bots=[1], seed=str(seed)), "tea"), "URINE")
        last = playing.view().last
        assert sum(1 in choice.writers for choice in last.choices) == 1
        found += 1 in last.truth.picked_by
    assert 80 < found < 120
    assert playing.game.card_plays(playing.events) == [CardPlay(0, "found")]


def test_f15_on_one_phone_there_is_no_clock_and_one_next_is_enough():
    playing = game(one_phone=True)
    for _ in range(2):
        assert playing.state.clock is None
        playing.table(Skip())
    assert playing.state.clock is None
    assert playing.play(0, Next()).view().number == 2


def test_f16_nobody_is_dealt_a_fact_that_they_wrote():
    theirs = bluff_supply(2, deck="own", own={"writer": 1}, text="Lea drank urine.")
    assert not any(card.own for card in game(supply=theirs + bluff_supply()).cards)


def test_a_player_s_figures_count_truths_found_and_players_fooled():
    playing = pick(write(game(), "tea", "glue", "soap"), "URINE", "TEA", "TEA")
    figures = {"picks": 1, "found": 1, "lies": 1, "taken_in": 2, "fooled:1": 1, "fooled:2": 1}
    assert playing.stats[0] == figures
    awards = engine.awards(playing.game, playing.events, 3)
    assert [(award.name, award.seat) for award in awards] == [("best_liar", 0)]


def test_there_are_enough_questions_each_in_three_languages_with_three_decoys():
    every = questions.questions()
    assert len({card.id for card in every}) == len(every) >= 120
    assert 50 <= len(questions.questions(for_children=True)) < len(every)
    for card in every:
        assert sorted(card.gapped) == ["ar", "en", "fr"]
        for each in card.gapped.values():
            assert (each.text.count(NAME), each.text.count(BLANK)) == (1, 1)
            assert len({words.shown(decoy) for decoy in each.decoys if len(decoy) <= 40}) == 3


def test_no_question_comes_round_again_before_the_rest_have():
    met, count = [], len(questions.questions())
    while len(met) < count + 10:
        met += [card.id for card in questions.freshest(4, met, False, Random(len(met)))[:3]]
    assert len(set(met[:count])) == count and met[count:] == met[: len(met) - count]


@pytest.mark.parametrize("text", ["thé", "Dés", "là"])
def test_f5_a_word_that_is_an_article_but_for_its_accent_is_an_answer(text):
    assert words.says_something(text)
