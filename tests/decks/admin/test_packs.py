import re

import pytest

from decks.audit.charts import charts
from decks.models import Fact
from tests.decks.making import DARES, SIX, fact, imported, numbered_facts, published


@pytest.mark.parametrize(
    ("content", "verdict"),
    [
        (numbered_facts(12), "still needed: Green 1."),
        (numbered_facts(24), "a game with decks of 1."),
        (numbered_facts(36), "can deal a full game."),
        (DARES, "a game of 3 cards. A full game has 6."),
    ],
    ids=range(4),
)
def test_a_pack_says_how_large_a_game_it_can_deal(as_editor, small_games, content, verdict):
    assert verdict in as_editor.get(f"/admin/decks/pack/{published(content).pk}/change/").text


def test_a_pack_names_the_cards_that_lack_a_fact(as_editor):
    pack = published(numbered_facts(18))
    Fact.objects.filter(card_number=2, face=1).delete()
    page = as_editor.get(f"/admin/decks/pack/{pack.pk}/change/").text
    assert re.findall(r"Card (\d) \(", page) == ["2"]


def test_the_charts_count_true_and_false():
    pack = imported(numbered_facts(36))
    Fact.objects.filter(topic="topic 0", answer="bullshit").update(status="retired")
    bars = [(bar.label, bar.first, bar.second) for bar in charts(pack)["By topic"]]
    assert bars == [("Topic 1", 6, 6), ("Topic 2", 6, 6), ("Topic 0", 6, 0)]


def test_publishing_a_pack_leaves_retired_facts_retired(as_editor):
    pack = imported(SIX)
    Fact.objects.update(status="in_review")
    Fact.objects.filter(face=1).update(status="retired")
    listed = f"/admin/decks/pack/{pack.pk}/publish/"
    as_editor.post(listed, {"revision": pack.revision})
    assert Fact.objects.filter(status="published").count() == 5


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_pack_prints_four_cards_to_a_sheet(as_editor, paper):
    page = as_editor.get(
        f"/admin/decks/pack/{published(numbered_facts(30)).pk}/print/{paper}/"
    ).text
    assert (page.count('class="sheet'), page.count("Statement number")) == (2, 30)
    assert f"paper-{paper}" in page


def test_an_export_downloads_under_the_packs_name(as_editor):
    reply = as_editor.get(f"/admin/decks/pack/{imported(SIX, 'Pub / night').pk}/export/csv/")
    assert reply["Content-Disposition"] == 'attachment; filename="pub-night.csv"'
    assert "Byblos" in reply.text


def test_no_studio_page_has_inline_script_or_style(as_editor):
    pack, dares = published(SIX).pk, published(DARES, "Dares").pk
    upload = {"pack": "Quiz", "pasted": SIX + "Owls purr.,perhaps"}
    preview = as_editor.post("/admin/decks/pack/import/", upload).url
    pages = ["", "pack/import/", f"pack/{pack}/change/", f"pack/{dares}/change/", "fact/"]
    pages += [f"pack/{dares}/print/a4/", f"fact/{fact('Byblos').pk}/history/", "dare/add/"]
    pages += [f"fact/{fact('Byblos').pk}/change/", "fact/0/preview/"]
    for url in [preview, "/admin/", *("/admin/decks/" + page for page in pages)]:
        page = as_editor.get(url)
        assert page.status_code == 200, url
        assert not re.search(r"<style|\sstyle=|\son[a-z]+=|<script(?![^>]*src=)", page.text), url
