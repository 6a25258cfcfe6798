"""A family fills a pack on their phones, and an editor works through it by keyboard."""

import pytest
from playwright.sync_api import expect

from accounts.models import Player
from decks.models import Fact, ReviewNote
from decks.review.queue import rule_on
from decks.sharing import links, offering
from decks.supply.feedback import flag_card
from decks.writing.packs import delete_pack
from tests.accounts.people import registered
from tests.browser.inspection import inspect, violations
from tests.decks.making import own_pack, staff, written
from tests.games.party import Party

pytestmark = pytest.mark.django_db(transaction=True)
DESKTOP = {"width": 1280, "height": 800}
TEXTS = ["Teta once rode a camel to Zahlé.", "جدّو بيعرف يعزف عود.", "Lea has never seen snow."]


def offered_pack(owner):
    pack = own_pack(owner, "Nour's wedding", "fact")
    for text, answer in zip(TEXTS, ("no_bull", "bullshit", "bullshit"), strict=True):
        written(pack, owner, text=text, answer=answer)
    offering.offer(pack)
    return pack


def test_a_family_fills_one_pack_without_seeing_each_others_cards(phone, mirror):
    rami, lea = phone(on=mirror).sign_in(registered("Rami")), phone(on=mirror)
    rami.page.goto("/packs/")
    rami.page.get_by_label("Name").fill("Wedding")
    rami.tap("Make the pack")
    rami.page.get_by_label("Text").fill(TEXTS[0])
    rami.page.get_by_label("It is true").check()
    rami.tap("Add to the pack")
    rami.sees(f"Added: “{TEXTS[0]}”")
    expect(rami.page.get_by_label("Text")).to_be_focused()
    rami.page.get_by_role("link", name="Share").click()
    adding = rami.page.get_by_role("form", name="To add to")
    adding.get_by_role("button", name="Make a link").click()

    lea.page.goto(adding.get_by_role("textbox").input_value().partition(":8000")[2])
    lea.page.get_by_role("textbox").fill("Lea")
    lea.tap("Accept the pack")
    lea.page.get_by_role("link", name="Paste or upload").click()
    lea.page.get_by_label("Paste a list").fill("Rami snores at night - yes\nRami can cook - no")
    lea.tap("Preview")
    lea.tap("It is true")
    lea.sees("Read as false")
    lea.tap("Add to the pack")
    lea.sees("Added: 2.")
    lea.sees("3 facts")
    assert "a camel" not in lea.page.content()
    assert Fact.everything.get(text="Rami can cook").answer == "bullshit"


def test_the_review_queue_is_worked_through_by_keyboard(phone, mirror):
    offered_pack(registered("Rami"))
    page = phone(on=mirror, viewport=DESKTOP).sign_in(staff("editor", "Editors")).page
    page.goto("/admin/decks/pack/review/")
    expect(page.get_by_role("link", name="Review one after another")).to_be_focused()
    page.keyboard.press("Enter")
    for text, note, key in zip(
        TEXTS, ("", "", "Who is Lea?"), ("Enter", "ArrowDown", "Enter"), strict=True
    ):
        expect(page.locator("#reviewed")).to_have_text(text)
        page.wait_for_load_state()
        expect(page.get_by_label("Note to the author")).to_be_focused()
        page.keyboard.type(note)
        page.keyboard.press(f"Control+{key}")
    expect(page.get_by_role("heading", name="Review queue")).to_be_visible()
    statuses = [card.status for card in Fact.objects.filter(text__in=TEXTS).order_by("pk")]
    assert (statuses, ReviewNote.objects.get().text) == (
        ["published", "in_review", "draft"],
        "Who is Lea?",
    )


@pytest.mark.parametrize(("language", "width"), [("en", 1280), ("ar", 360)])
def test_their_pages_fit_and_are_accessible(phone, mirror, language, width):
    rami = registered("Rami", is_staff=True, is_superuser=True)
    pack, editor = offered_pack(rami), staff("editor", "Editors")
    dares = own_pack(rami, "Dares", "dare")
    card, copies = Fact.everything.filter(pack=pack).first(), list(offering.copies_of(pack))
    rule_on(editor, copies[0], "draft", "Who is Teta?")
    for flagged in (card, copies[1]):
        flag_card("fact", flagged.pk, "wrong", editor.pk, flagged.text)
    links.accept(Player.new_guest("Lea"), links.link_for(pack, "add").token)
    visitor = phone(
        on=mirror, viewport=DESKTOP | {"width": width}, locale=language, bypass_csp=True
    )
    page, ours, problems = visitor.sign_in(rami).page, f"/packs/{pack.pk}/", []

    pages = {"shelf": "/packs/", "facts": ours, "dares": f"/packs/{dares.pk}/"}
    pages |= {name: f"{ours}{name}/" for name in ("share", "offer", "settings")}
    for name, url in (
        pages | {"card": f"{ours}cards/{card.pk}/", "import": f"{ours}import/"}
    ).items():
        assert page.goto(url).ok
        problems += inspect(page, f"packs-{name}-{language}-{width}")
    page.locator("#id_pasted").fill("Fact\tZed\nRami snores\tyes\nRami can cook\tno\nRami sings\t")
    steps = {"asks": "main .primary", "bad": "[name=yes_means]", "ready": "[name=leave_out_all]"}
    for name, step in steps.items():
        with page.expect_navigation():
            page.locator(step).first.click()
        problems += inspect(page, f"packs-preview-{name}-{language}-{width}")

    page.set_viewport_size(DESKTOP)
    studio = ["review/", f"review/fact/{copies[0].pk}/", f"{copies[0].pack_id}/publish/"]
    for path in (*studio, "private/"):
        assert page.goto(f"/admin/decks/pack/{path}").ok
        problems += violations(page)
    assert not problems, "\n".join(problems)


def test_the_lobby_follows_a_pack_that_is_deleted_elsewhere(phone, mirror):
    pack = offered_pack(owner := registered("Rami"))
    rami = phone(on=mirror).sign_in(owner)
    party = Party("blitz", players=[owner, registered("Lea")])
    rami.page.goto(f"/t/{party.code}/")
    rami.page.get_by_role("button", name="Nour's wedding").click()
    rami.sees("3 of 3 can be dealt")
    assert inspect(rami.page, "own-packs") == []
    delete_pack(owner, pack)
    expect(rami.page.locator("#own-deal, .pack:has-text('wedding')")).to_have_count(
        0, timeout=20_000
    )
