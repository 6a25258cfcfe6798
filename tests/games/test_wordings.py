"""Each viewer is shown the same card in their own language."""

import re

import pytest
from msgspec.structs import replace

from decks.models import Fact, Flag, Pack
from games import models
from games.screen.languages import accepted
from games.tables import card_feedback, languages, notes, seating
from tests.accounts.people import browser_of, program_of
from tests.decks.making import edited, numbered_facts, published
from tests.games.party import Party
from tests.games.tables.refused import refused

SHORT = {"deck_size": 3}


def speaking(party, *languages):
    for seat, language in enumerate(languages):
        party.people[seat] = replace(party.people[seat], language=language)
        party.do(party.people[seat], notes.Acknowledge())
    party.host = party.people[0]
    return party


def until(party, phase):
    assert party.play_until(lambda table: table.match.views.view.phase == phase)
    return party


def table_for(party, seat, language=None):
    headers = {"Accept-Language": language} if language else {}
    return (
        program_of(party.players[seat]).get(f"/api/v1/tables/{party.code}/", headers=headers).json()
    )


def page_for(party, seat, language, path=None):
    path = path or f"/t/{party.code}/"
    return browser_of(party.players[seat]).get(path, headers={"Accept-Language": language}).text


def wordings_on(page):
    """Each card's language, direction and text, in order, before the menu."""
    return re.findall(r'class="text" dir="(\w+)" lang="(\w+)">([^<]+)', page.split("<dialog")[0])


def number_of(party):
    return re.search(r"\d+", party.view.fact.text)[0]


@pytest.mark.parametrize(
    ("header", "language", "start"),
    [
        ("fr", "fr", "Affirmation"),
        ("fr-CA,en;q=0.8", "fr", "Affirmation"),
        ("de, ar;q=0.5, fr;q=0", "ar", "معلومة"),
        ("de", "en", "Statement number"),
        (None, "en", "Statement number"),
    ],
)
def test_the_api_gives_the_best_wording_that_the_card_has(packs, header, language, start):
    party = until(Party("bullshit", options=SHORT).start(), "call")
    version, fact = party.table.version, table_for(party, 0, header)["view"]["fact"]
    assert (fact["language"], fact["text"]) == (language, f"{start} {number_of(party)}.")
    assert party.table.version == version


def test_a_malformed_header_asks_for_nothing():
    assert accepted("*") == accepted("<b>;q=x") == accepted("") == ()


def test_the_reveal_the_replay_and_its_page_keep_the_wordings_as_dealt(packs):
    party = until(Party("bullshit", options=SHORT).start(), "call")
    number, match = number_of(party), party.table.match.id
    party.move(*party.offered()[0])
    Fact.objects.update(translations={}, translation_states="")
    last = table_for(party, 1, "ar")["view"]["last"]
    assert (last["text"], last["note"]) == (f"معلومة {number}.", f"ملاحظة {number}.")
    party.play_to_the_end()
    api = program_of(party.players[0])
    frames = api.get(f"/api/v1/matches/{match}/replay/", headers={"Accept-Language": "fr"}).json()
    assert frames["results"][2]["view"]["fact"]["text"] == f"Affirmation {number}."
    assert frames["results"][3]["view"]["last"]["note"] == f"Remarque {number}."
    page = page_for(party, 0, "ar", f"/matches/{match}/replay/?step=2")
    assert wordings_on(page)[0] == ("rtl", "ar", f"معلومة {number}.")
    assert not models.Move.objects.filter(changes__contains="Statement").exists()


def test_choice_2_is_the_same_thing_on_every_phone(packs):
    party = until(speaking(Party("betshil"), "fr", "fr", "fr").start(), "battle")
    english, french = (table_for(party, 0, code)["view"]["battle"] for code in ("en", "fr"))
    translated = [c.replace("right", "bon").replace("wrong", "faux") for c in english["choices"]]
    assert (french["choices"], french["language"]) == (translated, "fr")
    page = page_for(party, french["turn"], "fr")
    assert re.search(f'lang="fr" [^>]*"choice":2[^>]*>\\s*{translated[2]}\\s*<', page)


def test_a_page_offers_the_other_wordings_without_their_notes(packs):
    party = until(Party("bullshit", options=SHORT).start(), "call")
    page = page_for(party, 0, "fr")
    assert [language for _dir, language, _text in wordings_on(page)] == ["fr", "ar", "en"]
    assert not re.search("Note \\d|Remarque|ملاحظة \\d", page)


def test_opening_the_page_in_another_language_changes_the_seats(packs):
    party = Party("bullshit", options=SHORT)
    page_for(party, 1, "ar")
    assert [seat["language"] for seat in table_for(party, 0)["seats"]] == ["en", "ar", "en"]


def test_a_big_screen_has_its_own_language_and_a_second(packs):
    party = until(Party("bullshit", options=SHORT).start(), "call")
    page = page_for(party, 0, "en", f"/t/{party.code}/screen/?language=ar&second=fr")
    assert '<html lang="ar" dir="rtl"' in page
    on_show = page.split('<details class="wordings"')[0]
    assert [language for _dir, language, _text in wordings_on(on_show)] == ["ar", "fr"]
    assert party.table.seats[0].language == "en"


def test_on_a_shared_phone_the_card_leads_in_the_language_of_whoever_is_to_act(packs):
    party = Party("bullshit", ["Rami"], options=SHORT)
    party.do(party.host, seating.AddFriend(name="Teta"))
    party.do(party.host, languages.SetLanguage(seat=1, language="ar"))
    until(party.start(first=1), "call")
    assert [code for _dir, code, _text in wordings_on(page_for(party, 0, "en"))][:2] == ["ar", "en"]
    table = table_for(party, 0, "fr")
    assert [v["view"]["fact"]["language"] for v in (table, *table["shared"])] == ["fr", "ar"]


def test_only_a_friends_language_can_be_set_and_only_from_their_phone(packs):
    party = Party("bullshit")
    party.do(party.host, seating.AddFriend(name="Teta"))
    assert (
        refused(party, party.people[1], languages.SetLanguage(seat=3, language="ar")) == "forbidden"
    )
    assert refused(party, party.host, languages.SetLanguage(seat=0, language="ar")) == "invalid"


def test_read_aloud_shows_the_fact_only_to_those_who_do_not_share_the_readers_language(packs):
    party = speaking(Party("bullshit", options=SHORT | {"read_aloud": True}), "fr", "en", "en")
    until(party.start(), "call")
    caller, bystander = table_for(party, 0, "fr")["view"], table_for(party, 1, "en")["view"]
    assert caller["fact"]["text"].startswith("Affirmation")
    assert "answer" not in caller["fact"]
    assert bystander["fact"] == {"text": None}
    assert caller["fact"]["text"] in page_for(party, 0, "fr")
    assert "Statement" not in page_for(party, 1, "en")


def test_the_deal_prefers_cards_that_everyone_can_read(packs):
    both = [packs["bullshit"].pk, published(numbered_facts(360, start=100), "English").pk]
    party = speaking(Party("bullshit", options={"deck_size": 4}, packs=both), "en", "ar")
    assert table_for(party, 0)["left_out"] == []
    assert all("ar" in fact.translations for fact in party.start().table.match.cards)


def test_the_lobby_says_who_will_be_left_out(packs):
    both = [packs["bullshit"].pk, published(numbered_facts(360, start=100), "English").pk]
    party = speaking(Party("bullshit", options={"deck_size": 5}, packs=both), "en", "ar")
    assert table_for(party, 0)["left_out"] == [1]
    assert re.search(r'id="left-out"[^>]*>[^/]*<bdi>Lea</bdi>', page_for(party, 0, "en"))


@pytest.mark.parametrize("change", [{"text": "Another."}, {"answer": "no_bull"}, None])
def test_an_outdated_or_unpublished_translation_is_not_dealt(packs, change):
    fact = Fact.objects.filter(answer="bullshit").first()
    edited(fact, **change or {"translations": {"fr": {"status": "in_review"}}})
    dealt = Party("bullshit", options={"deck_size": 4}).start().table.match.cards
    assert [card.id for card in dealt if "fr" not in card.translations] == [fact.pk]


def test_a_flag_records_the_wording_that_its_player_saw(packs):
    party = speaking(Party("bullshit", options=SHORT), "en", "fr")
    number = number_of(until(party.start(), "call"))
    party.move(*party.offered()[0])
    party.do(party.people[1], card_feedback.Flag(card=party.view.last.card, reason="unclear"))
    assert Flag.objects.values_list("language", "text").get() == ("fr", f"Affirmation {number}.")


def test_an_unlisted_pack_leaves_the_lobby_but_is_listed_and_dealt_by_its_id(packs):
    old = published(numbered_facts(54, start=100), "An old pack")
    Pack.objects.filter(pk=old.pk).update(listed=False)
    party = Party("bullshit")
    assert party.table.packs == [packs["bullshit"].pk]
    assert old.name not in page_for(party, 0, "en")
    listed = program_of(None).get("/api/v1/packs/?game=bullshit").json()["results"]
    assert [(pack["listed"], pack["languages"]) for pack in listed] == [
        (False, ["en"]),
        (True, ["en", "ar", "fr"]),
    ]
    french = program_of(None).get("/api/v1/packs/?game=bullshit&language=fr").json()["results"]
    assert [pack["name"] for pack in french] == ["Facts"]
    assert len(Party("bullshit", packs=[old.pk]).start().table.match.cards) == 54


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("https://www.example.org/a?b=1&c", 'href="https://www.example.org/a?b=1&amp;c"'),
        ("javascript:alert(1)", "<bdi>javascript:alert(1)</bdi>"),
    ],
)
def test_the_source_is_shown_at_the_reveal_and_not_before(packs, source, shown):
    Fact.objects.update(source=source)
    party = until(Party("bullshit", options=SHORT).start(), "call")
    assert shown not in page_for(party, 2, "en")
    party.move(*party.offered()[0])
    assert shown in page_for(party, 2, "en")
