"""Making a pack and writing in it, on the ordinary pages."""

import io
import json

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import Player
from decks.models import Change, Dare, Fact, Flag, Pack
from decks.rates import WRITING
from decks.supply import feedback
from decks.writing import limits
from tests.accounts.people import browser_of
from tests.decks.making import FACTS, HEADER, SIX, as_xlsx, edited, published

SNORES = {"text": "Jiddo snores.", "answer": "no_bull"}


def page(pack, rest=""):
    return f"/packs/{pack.pk}/{rest}"


def camel_page(pack):
    return page(pack, f"cards/{Fact.everything.get(text__contains='camel').pk}/")


def make(client, name, kind="fact"):
    return client.post("/packs/", {"name": name, "kind": kind, "language": "en"})


def confirm(client, url):
    basis = client.get(url).context["plan"].basis()
    return client.post(url, {"arrival": "draft", "previewed": basis}, follow=True)


def test_a_player_makes_a_pack_and_types_cards_that_can_be_played_at_once(as_rami, rami):
    url = make(as_rami, "Family").url
    after = as_rami.post(url, SNORES, follow=True)
    assert "autofocus" in str(after.context["form"]["text"])
    card = Fact.everything.get()
    assert (card.status, card.author, card.pack.owner) == ("published", rami, rami)
    assert not Change.objects.exists()


def test_a_dare_takes_the_kind_of_the_one_before(as_rami):
    url = make(as_rami, "Dares", "dare").url
    after = as_rami.post(url, {"text": "Sing.", "kind": "social", "points": 2}, follow=True)
    assert after.context["form"]["kind"].value() == "social"
    assert Dare.everything.get().points == 2


def test_a_guest_is_asked_to_register_and_a_stranger_to_sign_in(client):
    assert "Register to keep" in make(browser_of(Player.new_guest("Lea")), "Mine").text
    assert make(client, "Mine").url.startswith("/accounts/login/")
    assert not Pack.everything.exists()


def test_a_name_clashes_only_with_ones_own(as_rami, ours):
    published(SIX, "Quiz")
    assert make(as_rami, "Quiz").status_code == 302
    assert "already a pack named “Wedding”" in make(as_rami, "WÉDDING").text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"text": "Jiddo snores."}, "This field is required"),
        ({"text": "x" * 301, "answer": "no_bull"}, "at most 300"),
        ({"text": "teta owned a camel", "answer": "no_bull"}, "already has the card"),
    ],
)
def test_a_bad_card_is_refused_with_its_text_kept(as_rami, ours, typed, cause):
    refused = as_rami.post(page(ours), typed).text
    assert cause in refused
    assert f"{typed['text']}</textarea>" in refused
    assert Fact.everything.count() == 1


def test_a_card_is_translated_and_its_translation_waits_once_the_original_changes(as_rami, ours):
    def save(**typed):
        opened = as_rami.get(camel_page(ours)).context
        fields = [*opened["form"], *(field for column in opened["columns"] for field in column)]
        sent = {field.html_name: field.value() or "" for field in fields}
        sent |= {f"{column.language}-shown": column.shown() for column in opened["columns"]}
        as_rami.post(camel_page(ours), sent | {n.replace("_", "-"): v for n, v in typed.items()})
        return Fact.everything.get().state_of("fr")

    assert save(fr_text="Téta avait un chameau.") == "published"
    assert save(text="Teta owned a big camel.") == "outdated"
    assert save(fr_confirm="on") == "published"


def test_a_card_and_then_its_pack_are_deleted(as_rami, ours):
    as_rami.post(page(ours), SNORES)
    as_rami.post(camel_page(ours), {"delete": ""})
    assert list(map(str, as_rami.get(page(ours)).context["page"])) == ["Jiddo snores."]
    as_rami.post(page(ours, "settings/"), {"delete": ""})
    assert as_rami.get(page(ours)).status_code == 404


def test_a_pasted_list_with_a_bare_yes_is_asked_about_and_then_added(as_rami, ours):
    pasted = "1. Jiddo snores - yes\n2. Lea can fly - no"
    url = as_rami.post(page(ours, "import/"), {"pasted": pasted}).url
    assert "it stands beside “Jiddo snores”" in as_rami.get(url).text
    as_rami.post(url, {"yes_means": "true"})
    assert "Added: 2." in confirm(as_rami, url).text
    jiddo = Fact.everything.get(text="Jiddo snores")
    assert (jiddo.answer, jiddo.status, jiddo.author) == ("no_bull", "published", ours.owner)


def test_a_workbook_is_uploaded_and_its_export_comes_back_unchanged(as_rami, ours):
    def upload(content):
        sent = {"file": SimpleUploadedFile("ours.xlsx", content)}
        return confirm(as_rami, as_rami.post(page(ours, "import/"), sent).url).text

    assert "Added: 6." in upload(as_xlsx(Cards=[HEADER, *FACTS]))
    exported = as_rami.get(page(ours, "export/xlsx/")).content
    assert "Added: 0. Changed: 0. Unchanged: 7." in upload(exported)


def test_what_a_player_writes_stays_text(as_rami, ours, rami):
    words = '=1+1<script>alert("x")</script>'
    Pack.everything.update(name=words, description=words)
    Player.objects.update(name="<script>alert")
    as_rami.post(page(ours), {"text": words, "answer": "no_bull", "note": words})
    card = Fact.everything.latest("pk")
    feedback.flag_card("fact", card.pk, "wrong", 9, words)
    as_rami.post(page(ours, "share/"), {"give": "add"})
    preview = as_rami.post(page(ours, "import/"), {"pasted": f"{words} too - true"}).url
    rests = ["", f"cards/{card.pk}/", "print/a4/", "share/", "offer/", "settings/"]
    pages = [as_rami.get(url) for url in ("/packs/", preview, *(page(ours, r) for r in rests))]
    pages.append(browser_of(Player.new_guest("Lea")).get(f"/packs/given/{ours.links.get().token}/"))
    for each in pages:
        assert "<script>alert" not in each.text
        assert "&lt;script&gt;alert" in each.text
    assert b"'=1+1" in as_rami.get(page(ours, "export/csv/")).content
    book = openpyxl.load_workbook(io.BytesIO(as_rami.get(page(ours, "export/xlsx/")).content))
    cells = [cell for row in book.active.rows for cell in row if cell.value == words]
    assert {cell.data_type for cell in cells} == {"s"}
    assert json.loads(as_rami.get(page(ours, "export/json/")).content)[1]["text"] == words


def test_a_pack_of_one_prints_one_card_with_its_answer(as_rami, ours):
    printed = as_rami.get(page(ours, "print/a4/")).text
    assert (printed.count("<article"), "It was a goat." in printed) == (1, True)


def test_a_flag_goes_to_the_owner_who_deals_with_it(as_rami, ours, as_editor):
    feedback.flag_card("fact", Fact.everything.get().pk, "unkind", 9, "Teta owned a camel.")
    assert "A card was flagged" in as_rami.get("/packs/").text
    assert "camel" not in as_editor.get("/admin/decks/flag/").text
    as_rami.post(page(ours, "flags/"), {"flag": Flag.everything.get().pk})
    assert "A card was flagged" not in as_rami.get("/packs/").text


@pytest.mark.parametrize(
    ("limit", "cause"),
    [("MAX_CARDS_IN_A_PACK", "holds at most 1 cards"), ("MAX_CARDS", "at most 1 cards in all")],
)
def test_cards_past_a_limit_are_refused_typed_or_pasted(as_rami, ours, monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 1)
    assert cause in as_rami.post(page(ours), SNORES).text
    assert cause in confirm(as_rami, as_rami.post(page(ours, "import/"), {"pasted": SIX}).url).text
    assert Fact.everything.count() == 1


def test_packs_are_limited(as_rami, rami):
    Pack.everything.bulk_create(Pack(owner=rami, name=n, kind="fact") for n in range(50))
    assert "at most 50 packs" in make(as_rami, "One more").text


def test_writing_too_fast_is_refused_with_the_time_to_wait(as_rami, ours, rami):
    for _card in range(599):
        WRITING.spend(str(rami.pk))
    assert as_rami.post(page(ours), SNORES).status_code == 302
    refused = as_rami.post(page(ours), SNORES | {"text": "Lea snores."})
    assert (refused.status_code, "Retry-After" in refused) == (429, True)
    assert as_rami.get(page(ours)).status_code == 200


def test_two_people_editing_one_card_stop_only_at_a_field_that_both_changed(as_rami, ours, rami):
    card = Fact.everything.get()
    page = f"/packs/{ours.pk}/cards/{card.pk}/"
    form = as_rami.get(page).context["form"]
    opened = {name: value for name, value in form.initial.items() if value} | {
        "shown": form.shown()
    }
    edited(card, rami, text="Teta rode a camel.")
    as_rami.post(page, opened | {"note": "It was a mule."})
    assert Fact.everything.values_list("text", "note").get() == (
        "Teta rode a camel.",
        "It was a mule.",
    )
    assert "while you were editing" in as_rami.post(page, opened | {"text": "Teta had one."}).text
