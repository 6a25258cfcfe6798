"""The voice. A headless browser has no voices, so these stand in and note what they are given."""

import pytest
from playwright.sync_api import expect

from decks.starter import load_starter_cards
from games import clock
from tests.browser.phones import TV
from tests.browser.positions import AN_HOUR, set_up
from tests.browser.test_show import opened, send
from tests.games.party import Party

VOICES = """
    window.heard = [];
    window.isSlow = false;
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    Object.defineProperty(window, "speechSynthesis", { value: {
        getVoices: () => [
            { name: "far", lang: "en-US", localService: false, default: true },
            { name: "near", lang: "en-GB", localService: true },
            { name: "far", lang: "ar-LB", localService: false },
        ],
        speak(utterance) {
            heard.push(`${utterance.voice.name}: ${utterance.text}`);
            if (!isSlow) setTimeout(utterance.onend);
        },
        cancel: () => heard.push("cancelled"),
    } });"""


@pytest.fixture(autouse=True)
def cards(transactional_db):
    load_starter_cards()


def listening(screen, path, is_slow=False):
    screen.page.add_init_script(VOICES)
    page = opened(screen.page, path)
    page.evaluate("slow => { isSlow = slow; }", is_slow)
    if not path.count("screen"):
        page.get_by_label("Menu").first.click()
    page.locator("#voice-on").click()
    return page


def hears(page, words):
    page.wait_for_function("words => heard.some((each) => each.includes(words))", arg=words)
    return page.evaluate("heard")


def a_fact_is_asked():
    party = Party("blitz", ["Rami"], now=clock.now() + AN_HOUR).start()
    match = party.table.match
    return party, match.cards[match.state.fact]


def test_a_tv_reads_the_card_and_then_its_result_with_a_voice_on_the_device(phone, mirror):
    party, fact = a_fact_is_asked()
    tv = listening(phone(mirror, viewport=TV), f"/t/{party.code}/screen/")
    assert f"near: {fact.text}" in (before := hears(tv, "True or false?"))
    assert fact.note not in str(before)
    send(mirror, party, 0)
    heard = hears(tv, fact.note)
    assert {each.split(":")[0] for each in heard} <= {"near", "cancelled"}
    assert heard.count(f"near: {fact.text}") == 1


def test_speech_stops_when_its_card_has_gone(phone, mirror):
    party, _player = set_up("bullshit-call", ["Rami", "Lea"])
    tv = listening(phone(mirror, viewport=TV), f"/t/{party.code}/screen/", is_slow=True)
    tv.evaluate("heard.length = 0")
    send(mirror, party, party.view.turn)
    assert hears(tv, "cancelled")[0] == "cancelled"


def test_the_switch_says_when_a_language_has_no_voice_on_the_device(phone, mirror):
    party, _fact = a_fact_is_asked()
    tv = listening(phone(mirror, viewport=TV), f"/t/{party.code}/screen/?language=ar")
    expect(tv.locator("#no-voice")).to_contain_text("العربية")
    assert tv.evaluate("heard") == []


def test_a_phone_reads_its_own_turn_and_never_the_reader_s_secret(phone, mirror):
    party, caller = set_up("bullshit-call", ["Rami", "Lea"])
    path, reader = f"/t/{party.code}/", party.players[party.view.reader]
    quiet = listening(phone(mirror).sign_in(reader), path)
    expect(quiet.locator(".peek")).to_contain_text("Only you know")
    hears(listening(phone(mirror).sign_in(caller), path), "Your call: true or false?")
    assert [each for each in quiet.evaluate("heard") if each != "cancelled"] == ["near: Voice"]


def test_a_phone_reads_every_choice_so_that_its_own_lie_is_not_missed(phone, mirror):
    party, player = set_up("bluff-pick")
    page = listening(phone(mirror).sign_in(player), f"/t/{party.code}/")
    heard = hears(page, party.view.choices[-1])
    assert heard[-len(party.view.choices) :] == [f"near: {text}" for text in party.view.choices]


def test_a_tv_says_the_answer_that_it_reveals_and_who_picked_it(phone, mirror):
    party = Party("bluff", ["Rami", "Lea"], now=clock.now() + AN_HOUR).start()
    for seat, lie in enumerate(["a goose", "a camel"]):
        party.move(seat, {"type": "write", "text": lie})
    party.move(0, {"type": "pick", "choice": party.view.choices.index("A CAMEL")})
    tv = listening(phone(mirror, viewport=TV), f"/t/{party.code}/screen/")
    hears(tv, party.view.choices[-1])
    tv.evaluate("heard.length = 0")
    send(mirror, party, 1, {"type": "pick", "choice": party.view.choices.index("A GOOSE")})
    tv.wait_for_function("() => heard.length >= 3")
    lie, *rest = [each.removeprefix("near: ") for each in tv.evaluate("heard")[:3]]
    assert rest == ["Fell for it:", {"A CAMEL": "Rami", "A GOOSE": "Lea"}[lie]]
