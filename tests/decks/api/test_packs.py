"""What a player or an editor does to packs on a page, done by a program."""

import json

import pytest

from decks.models import Fact, Pack
from decks.supply import feedback
from decks.writing import limits
from tests.accounts.people import program_of, registered
from tests.decks.importing.test_answers import TRUE, under
from tests.decks.making import FACTS, HEADER, SIX, as_xlsx, fact, numbered_facts, published

API = "/api/v1/"
CAMEL = {"kind": "fact", "text": "Teta owned a camel.", "answer": "bullshit"}
SNORES = {"kind": "fact", "text": "Jiddo snores.", "answer": "no_bull"}


@pytest.fixture
def rami():
    return program_of(registered("Rami"))


def new_pack(client, **more):
    made = client.post(f"{API}packs/", {"name": "Ours", "game": "bullshit"} | more)
    assert made.status_code == 201, made.text
    return f"{API}packs/{made.json()['id']}/"


def listed(client, url):
    return client.get(url).json()["results"]


def upload(client, pack, content, query=""):
    return client.post(f"{pack}import/{query}", content, content_type="application/octet-stream")


def test_a_private_pack_is_made_filled_changed_and_deleted(rami):
    pack = new_pack(rami, language="en")
    added = rami.post(f"{pack}cards/", [CAMEL, SNORES])
    assert (added.status_code, added.json()) == (200, {"added": 2, "changed": 0, "unchanged": 0})
    camel, snores = listed(rami, f"{pack}cards/")
    camel |= {"translations": {"fr": {"text": "Téta avait un chameau."}}}
    again = rami.post(f"{pack}cards/", [camel, snores]).json()
    assert again == {"added": 0, "changed": 1, "unchanged": 1}
    renamed = rami.patch(pack, {"name": "Wedding"}).json()
    assert (renamed["name"], renamed["private"], renamed["languages"]) == (
        "Wedding",
        True,
        ["en", "fr"],
    )
    rami.delete(f"{pack}cards/{camel['id']}/?language=fr")
    rami.delete(f"{pack}cards/{snores['id']}/")
    assert [card["translations"] for card in listed(rami, f"{pack}cards/")] == [{}]
    assert (rami.delete(pack).status_code, rami.get(pack).status_code) == (204, 404)


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ([CAMEL, SNORES | {"answer": "maybe"}], "entry 2: Answer: “maybe”"),
        ([CAMEL, CAMEL | {"answer": "no_bull"}], "contradicts"),
        ([{"kind": "social", "text": "Sing."}], "is a pack for"),
        ([CAMEL, 7], "Entry 2 is not a card"),
        (CAMEL, "Send a list"),
        (["Owls hoot."], "Entry 1 is not a card"),
    ],
    ids=range(6),
)
def test_a_bad_list_is_refused_whole(rami, sent, cause):
    refused = rami.post(f"{new_pack(rami)}cards/", sent)
    assert (refused.status_code, refused.json()["code"]) == (400, "invalid")
    assert cause in refused.json()["detail"]
    assert not Fact.everything.exists()


def test_too_many_cards_are_too_large(rami):
    refused = upload(rami, new_pack(rami), numbered_facts(limits.MAX_CARDS_IN_A_PACK + 1))
    assert (refused.status_code, refused.json()["code"]) == (413, "too_large")


def test_an_unclear_answer_is_refused_with_the_field_that_settles_it(rami):
    pack, content = new_pack(rami), under("Zed", "no", "yes")
    assert "?yes_means=false" in upload(rami, pack, content).json()["detail"]
    assert upload(rami, pack, content, "?yes_means=false&dry_run=true").json()["added"] == 2
    assert not Fact.everything.exists()
    upload(rami, pack, content, "?yes_means=false")
    assert Fact.everything.get(text=TRUE).answer == "no_bull"


def test_a_pack_is_given_added_to_and_taken_back(rami):
    pack, lea = new_pack(rami), program_of(registered("Lea"))
    rami.post(f"{pack}cards/", [CAMEL])
    link = rami.post(f"{pack}links/", {"right": "add"}).json()
    assert lea.post(f"{API}packs/accept/", {"token": link["token"]}).json()["rights"] == ["add"]
    lea.post(f"{pack}cards/", [SNORES])
    assert [card["text"] for card in listed(lea, f"{pack}cards/")] == [SNORES["text"]]
    assert lea.delete(pack).status_code == lea.get(f"{pack}links/").status_code == 403
    assert [person["name"] for person in listed(rami, f"{pack}people/")] == ["Lea"]
    rami.delete(f"{pack}links/{link['id']}/")
    assert (lea.get(pack).status_code, len(listed(rami, f"{pack}cards/"))) == (404, 2)


def test_an_offer_is_sent_back_answered_and_published(rami, editor):
    pack, editors = new_pack(rami), program_of(editor)
    rami.post(f"{pack}cards/", [CAMEL])
    assert rami.post(f"{pack}offer/").json() == {"sent": 1}
    [copy] = listed(editors, f"{API}facts/?status=in_review")
    editors.post(f"{API}facts/{copy['id']}/notes/", {"text": "Who?", "status": "draft"})
    [offered] = listed(rami, f"{pack}offer/")
    assert (offered["status"], offered["notes"][0]["text"]) == ("draft", "Who?")
    rami.post(f"{pack}offer/answer/", {"card": offered["id"], "text": "My grandmother."})
    assert editors.post(f"{API}packs/{copy['pack']}/publish/").json() == {"published": 1}


def test_an_author_imports_and_an_editor_audits_publishes_exports_and_undoes(author, editor):
    authors, editors = program_of(author), program_of(editor)
    pack, book = new_pack(authors, private=False), as_xlsx(Cards=[HEADER, *FACTS])
    assert upload(authors, pack, book, "?arrival=publish").status_code == 403
    assert upload(authors, pack, book).json()["added"] == 6
    authors.patch(f"{API}facts/{fact('Byblos').pk}/", {"status": "in_review"})
    findings = editors.get(f"{pack}audit/").json()["findings"]
    assert ("Notes", "passed") in [(each["title"], each["verdict"]) for each in findings]
    assert [card["text"] for card in listed(editors, f"{pack}publish/")] == [FACTS[1][0]]
    assert authors.post(f"{pack}publish/").status_code == 403
    assert editors.post(f"{pack}publish/").json() == {"published": 1}
    assert authors.patch(pack, {"name": "Rude"}).status_code == 403
    exported = json.loads(editors.get(f"{pack}export/json/").content)
    assert [card["status"] for card in exported[:2]] == ["draft", "published"]

    change = f"{API}changes/{listed(editors, f'{API}changes/')[0]['id']}/"
    assert editors.get(change).json()["steps"][0]["differences"][0]["after"] == "Published"
    assert editors.post(f"{change}undo/").json()["action"] == "undo"
    assert fact("Byblos").status == "in_review"
    assert editors.post(f"{change}undo/").json()["code"] == "stale"


def test_a_player_cannot_make_or_fill_a_public_pack(rami):
    sent = {"name": "Mine", "game": "bullshit", "private": False}
    assert rami.post(f"{API}packs/", sent).status_code == 403
    pack = f"{API}packs/{published(SIX).pk}/"
    replies = [rami.post(f"{pack}cards/", [CAMEL]), rami.get(f"{pack}cards/"), rami.delete(pack)]
    assert [reply.status_code for reply in replies] == [403] * 3
    assert (Pack.everything.count(), Fact.everything.count()) == (1, 6)


def test_flags_reach_editors_or_the_owner_and_are_answered(rami, editor):
    editors, public = program_of(editor), published(SIX)
    rami.post(f"{new_pack(rami)}cards/", [CAMEL])
    for card in (fact("Byblos"), Fact.everything.get(text=CAMEL["text"])):
        feedback.flag_card("fact", card.pk, "wrong", 9, card.text)
    [theirs], [his] = (listed(each, f"{API}flags/?closed=false") for each in (editors, rami))
    assert (theirs["pack"], his["text"]) == (public.pk, CAMEL["text"])
    assert editors.patch(f"{API}flags/{theirs['id']}/", {"retire": True}).json()["closed"]
    assert rami.patch(f"{API}flags/{his['id']}/", {"closed": True}).json()["closed"]
    assert fact("Byblos").status == "retired"


def test_a_list_says_what_its_cards_are_to_be_unless_it_asks_to_keep_later_edits(rami):
    cards = f"{new_pack(rami)}cards/"
    rami.post(cards, [CAMEL])
    [camel] = listed(rami, cards)
    for query, note in (("?clashes=pack", "Later."), ("", "")):
        rami.post(cards, [camel | {"note": "Later."}])
        rami.post(cards + query, [camel])
        assert listed(rami, cards)[0]["note"] == note
