import pytest

from decks.models import Fact, Pack
from decks.starter import load_starter_cards
from decks.supply.cards import listed_packs
from decks.writing.cards import delete_cards
from decks.writing.packs import delete_pack
from games.registry import GAMES
from tests.decks.making import edited, fact, written


@pytest.fixture
def ship(tmp_path):
    """Starts a server whose starter file holds these keys, with these texts where given."""
    (tmp_path / "packs.toml").write_text('[bullshit-en]\nname = "Starter"\ndescription = "Hi"')

    def start(keys, **texts):
        rows = [f"{key},{texts.get(key, f'Fact {key}.')},{ord(key) % 2}" for key in keys]
        (tmp_path / "bullshit-en.csv").write_text("\n".join(["key,text,answer", *rows]))
        load_starter_cards(tmp_path)

    start("abcdef")
    return start


def test_the_real_files_give_full_games_and_then_load_in_one_query(django_assert_num_queries):
    load_starter_cards()
    english = {
        game: next(
            offer.counts for offer in listed_packs(GAMES[game].card_kind) if offer.language == "en"
        )
        for game in ("bullshit", "betshil")
    }
    assert english["bullshit"] == {"red": 99, "blue": 99, "green": 98}
    assert english["betshil"] == {"challenge": 152, "social": 162, "battle": 99}
    with django_assert_num_queries(1):
        load_starter_cards()


def test_an_upgrade_adds_new_cards_and_corrects_untouched_ones(ship):
    ship("abcdefghijkl", a="Corrected.")
    ship("abcdefghijkl", a="Corrected twice.")
    assert (fact("Corrected twice").status, Fact.objects.count()) == ("published", 12)
    assert sum(listed_packs("fact")[0].counts.values()) == 2


def test_an_upgrade_keeps_the_play_figures_of_a_card_that_it_rewords(ship):
    Fact.objects.update(times_dealt=7, thumbs_up=2)
    ship("abcdef", a="Wholly different words for it.")
    reworded = fact("Wholly different words for it")
    assert (reworded.times_dealt, reworded.thumbs_up) == (7, 2)


@pytest.mark.parametrize(("field", "value"), [("text", "Mine."), ("status", "draft")])
def test_an_upgrade_never_overwrites_an_editors_change(ship, field, value):
    theirs = edited(fact("Fact a"), **{field: value})
    before = Fact.objects.values().get(pk=theirs.pk)
    ship("abcdefg", a="Corrected.")
    ship("bcdefg")
    assert Fact.objects.values().get(pk=theirs.pk) == before
    assert Fact.objects.count() == 7


def test_an_upgrade_never_revives_a_deleted_card(ship, editor):
    delete_cards(editor, Fact.objects.filter(text="Fact a."))
    ship("abcdefg", a="Corrected.")
    assert sorted(fact.text[-2] for fact in Fact.objects.all()) == list("bcdefg")


def test_an_upgrade_never_revives_a_deleted_pack(ship, editor):
    delete_pack(editor, Pack.objects.get())
    ship("abcdefg")
    assert not Pack.objects.exists()


def test_a_withdrawn_fact_is_retired_and_its_replacement_keeps_the_card_whole(ship):
    ship("bcdefg")
    assert fact("Fact a").status == "retired"
    assert listed_packs("fact")[0].counts["red"] == 1


def loose():
    return "".join(sorted(fact.text[-2] for fact in Fact.objects.filter(face=None)))


def test_an_upgrade_never_deals_a_fact_that_was_taken_off_its_card(ship):
    edited(fact("Fact a"), deck="", card_number=None, face=None)
    ship("abcdefghijk")
    assert loose() == "aghijk"


def test_an_upgrade_deals_its_own_leftovers_but_not_an_editors(ship):
    written(Pack.objects.get(), text="Fact z.", answer="no_bull")
    ship("abcdefghijk")
    assert loose() == "ghijkz"
    ship("abcdefghijkl")
    assert loose() == "z"
