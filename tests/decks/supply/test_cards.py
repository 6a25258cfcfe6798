import random
from random import Random

import pytest

from decks.models import Fact, Pack
from decks.supply import remembering
from decks.supply.cards import Suiting, counts_by_pack, listed_packs
from decks.supply.drawing import Audience, draw
from decks.supply.stock import stock_of
from decks.writing.cards import set_status
from tests.decks.making import DARES, FACTS, SIX, imported, numbered_facts, published

COLOURS, KINDS = ("red", "blue", "green"), ("challenge", "social", "battle")


def drawn(pack_ids, count=100, decks=COLOURS, seed=0, **more):
    return draw(pack_ids, dict.fromkeys(decks, count), Random(seed), Audience(**more))


def test_a_card_is_dealt_with_its_six_facts():
    [card] = drawn([published(SIX).pk])
    assert card["deck"] == "red"
    assert {(fact["text"], fact["answer"], fact["note"]) for fact in card["facts"]} == set(FACTS)


def test_retiring_a_fact_leaves_its_five_neighbours_and_loose_facts_in_play():
    pack = published(numbered_facts(7))
    Fact.objects.filter(face=3).update(status="retired")
    [card] = drawn([pack.pk])
    assert {fact["id"] for fact in card["facts"]} == {f.pk for f in Fact.objects.exclude(face=3)}


def test_no_card_is_all_true_or_all_false_while_the_facts_allow_it():
    pack = published(numbered_facts(60))
    ids = list(Fact.objects.values_list("pk", flat=True))
    Fact.objects.update(answer="no_bull")
    Fact.objects.filter(pk__in=ids[:10]).update(answer="bullshit")
    for seed in range(10):
        cards = [card["facts"] for card in drawn([pack.pk], seed=seed)]
        assert sorted(fact["id"] for six in cards for fact in six) == sorted(ids)
        assert [len({fact["answer"] for fact in six}) for six in cards] == [2] * 10


def test_five_published_facts_make_no_card():
    pack = published(SIX)
    Fact.objects.filter(face=3).update(status="in_review")
    assert drawn([pack.pk]) == []
    assert counts_by_pack([pack])[pack.pk] == {"red": 0, "blue": 0, "green": 0}


def test_only_packs_with_something_to_deal_are_offered_starters_first(django_assert_num_queries):
    published(SIX, "A"), published(SIX, "B"), imported(SIX, "Drafts"), published(DARES, "Dares")
    Pack.objects.filter(name="B").update(starter=True)
    with django_assert_num_queries(7):
        assert [offer.name for offer in listed_packs("fact")] == ["B", "A"]


def test_packs_combine_and_a_limit_samples_each_deck():
    ids = [published(numbered_facts(36, start), f"From {start}").pk for start in (0, 36)]
    assert len(drawn(ids)) == 12
    decks = sorted(card["deck"] for card in drawn(ids, 3))
    assert decks == ["blue"] * 3 + ["green"] * 3 + ["red"] * 3


def test_cards_are_left_out_by_what_they_need():
    ids = [published(DARES).pk]
    assert [card["deck"] for card in drawn(ids, decks=KINDS, suiting=Suiting(("standing",)))] == [
        "social",
        "battle",
    ]


def test_facts_can_be_drawn_singly_whether_or_not_their_card_is_whole():
    pack = published(SIX)
    Fact.objects.filter(face=3).update(status="in_review")
    assert listed_packs("fact", ["facts"])[0].counts == {"facts": 5}
    facts = drawn([pack.pk], decks=["facts"])
    assert {fact["text"] for fact in facts} == {f.text for f in Fact.objects.exclude(face=3)}


def test_the_seed_alone_decides_a_draw():
    ids, draws = [published(numbered_facts(180)).pk], []
    for seed in (1, 1, 2):
        random.seed(len(draws))
        draws.append(drawn(ids, 2, seed=seed))
    assert draws[0] == draws[1] != draws[2]


def test_unheard_cards_are_found_anywhere_in_a_pack():
    ids = [published(numbered_facts(180)).pk]
    fresh = drawn(ids, 1, seed=1)
    unheard = [fact["id"] for card in fresh for fact in card["facts"]]
    heard = dict.fromkeys(Fact.objects.exclude(pk__in=unheard).values_list("pk", flat=True), 1)
    for seed in range(2, 6):
        again = drawn(ids, 1, seed=seed, heard=heard)
        assert {fact["id"] for card in again for fact in card["facts"]} == set(unheard)


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(remembering, "FEW_CARDS", 100)
    return published(numbered_facts(180))


def test_a_large_pack_is_sorted_once_until_it_changes(large, admin_user):
    stock = stock_of([large.pk])
    assert stock_of([large.pk]) is stock
    assert listed_packs("fact", ["facts"])[0].counts == stock.counts == {"facts": 180}
    set_status(admin_user, Fact.objects.filter(face=1), "retired")
    assert (
        listed_packs("fact", ["facts"])[0].counts == stock_of([large.pk]).counts == {"facts": 150}
    )


def test_a_small_draw_from_a_large_pack_finds_its_rare_topics_and_languages(large):
    first, second, third = Fact.objects.order_by("pk")[100:103].values_list("pk", flat=True)
    Fact.objects.update(topic="common")
    Fact.objects.filter(pk=first).update(topic="rare")
    Fact.objects.filter(pk__in=[second, third]).update(language="fr")
    for seed in range(5):
        assert first in [fact["id"] for fact in drawn([large.pk], 2, ["facts"], seed)]
        french = drawn(
            [large.pk], 2, ["facts"], seed, languages=frozenset(["fr"]), heard={third: 1}
        )
        assert [fact["id"] for fact in french] == [second, third]


def test_small_draws_reach_every_card_of_a_large_pack(large):
    draws = (drawn([large.pk], 10, ["facts"], seed) for seed in range(150))
    assert len({fact["id"] for facts in draws for fact in facts}) == 180
