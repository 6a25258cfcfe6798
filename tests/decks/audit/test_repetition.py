import pytest

from tests.decks.audit.making import betshil_pack, finding, pack_of, remarks, sound_facts


@pytest.mark.parametrize(
    "twin", ["Wombats leave droppings shaped like cones!", "Shaped like cubes: wombats' droppings."]
)
def test_a_fact_with_a_word_changed_or_moved_is_a_near_duplicate(twin):
    rows = sound_facts(["animals"])
    found = finding(pack_of([*rows, rows[0] | {"text": twin}]), "Near-duplicates")
    [example] = found.examples
    assert found.verdict == "failed"
    assert [c.text for c in example.cards] == ["Wombats leave droppings shaped like cubes.", twin]


@pytest.mark.parametrize(("answers", "verdict"), [(["Peru"], "passed"), (["Mali"], "failed")])
def test_battles_that_read_alike_are_told_apart_by_their_answers(answers, verdict):
    pack = betshil_pack(
        {"kind": "battle", "text": "Name a country in Africa.", "answers": ["Mali", "Chad"]},
        {"kind": "battle", "text": "Name a country in America.", "answers": answers},
    )
    assert finding(pack, "Near-duplicates").verdict == verdict


@pytest.mark.parametrize(("times", "named"), [(4, []), (5, ["“back in #”: 5"])])
def test_a_pattern_in_more_than_one_fact_in_fifty_fails(times, named):
    rows = sound_facts()
    for year, row in enumerate(rows[:times], 1900):
        row["text"] = f"Back in {year}, {row['text']}"
    found = finding(pack_of(rows), "Sentence patterns")
    assert (found.verdict == "failed", remarks(found)) == (bool(named), named)


@pytest.mark.parametrize(("kind", "verdict"), [("social", "failed"), ("battle", "skipped")])
def test_only_battles_may_share_a_pattern(kind, verdict):
    pack = betshil_pack(*({"kind": kind, "text": f"Name a famous {x}."} for x in "abcde"))
    assert finding(pack, "Sentence patterns").verdict == verdict
