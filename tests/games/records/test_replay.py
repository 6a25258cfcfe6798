from itertools import product

import msgspec
import pytest

from decks.starter import load_starter_cards
from games import models
from games.records import bookmarks
from games.records.replay import Events, Frames, events_seen, frames_of
from games.registry import GAMES
from games.storage.matches import all_events
from games.tables import leaving, play, seating
from tests.accounts.people import browser_of
from tests.games.evenings import SHORT, begun, friends, match_of, played
from tests.games.party import Party

pytestmark = pytest.mark.django_db


def without_repeats(views):
    return [view for number, view in enumerate(views) if views[number - 1 : number] != [view]]


@pytest.mark.parametrize("game", SHORT)
def test_a_replay_is_exactly_what_each_seat_and_a_spectator_saw_live(game):
    party, live = begun(friends(), game), {seat: [] for seat in (0, 1, 2, None)}

    def watch(table):
        for seat, views in live.items():
            views.append(msgspec.json.decode(msgspec.json.encode(table.match.views.for_seat(seat))))
        return False

    party.play_until(watch)
    for seat, views in live.items():
        replayed = [frame.view for frame in frames_of(match_of(party), seat)]
        assert without_repeats(replayed) == without_repeats(views)


@pytest.mark.parametrize("game", SHORT)
def test_every_step_is_drawn_without_the_rules(game, monkeypatch):
    players = friends()
    match, client = played(players, game), browser_of(players[0])
    for rule in ("play", "public_view", "secrets", "merit", "stats"):
        monkeypatch.setattr(GAMES[game], rule, None)
    steps = range(len(Frames(match, 0)))
    pages = [client.get(f"/matches/{match.pk}/replay/?step={step}").text for step in steps]
    assert ['class="result"' in page for page in pages] == [False] * (len(pages) - 1) + [True]
    assert client.get(f"/matches/{match.pk}/").status_code == 200


def test_a_secret_event_is_in_its_own_seats_history_only():
    party = begun(friends(), "betshil")
    match = match_of(party)
    secret = '[{"seq": 99, "type": "action_gained", "seat": 1, "card": "steal", "only": 1}]'
    match.moves.create(
        number=match.move_count, prompt=0, move="null", events=secret, changes="[]", at=0
    )
    match.move_count += 1
    for seat in (0, 1, None):
        replayed = [event for frame in frames_of(match, seat) for event in frame.events]
        assert replayed == events_seen(match, seat)
        assert (all_events(match.pk)[-1] in replayed) == (seat == 1)


def test_a_leaver_does_not_see_the_hand_that_the_bot_played_until_they_are_back():
    party = begun(friends())
    party.do(party.people[1], leaving.Leave())
    party.play_until(lambda table: table.match.views.view.turn == 2)
    party.do(party.people[1], seating.Join())
    hands = [frame.view["hand"] for frame in frames_of(match_of(party), 1)]
    assert [hand is None for hand in hands] == [False, True, True, True, False]


@pytest.fixture
def long_match(db, monkeypatch):
    """With a bookmark every seven moves, secret events, and a seat that leaves and returns."""
    monkeypatch.setattr(bookmarks, "MOVES_APART", 7)
    load_starter_cards()
    party = Party("betshil", players=friends(), options={"target": 7}).start()
    party.do(party.people[1], leaving.Leave())
    party.play_until(lambda table: table.match.move_count > 10)
    party.do(party.people[1], seating.Join())
    return party.players[0], match_of(party.play_to_the_end())


@pytest.mark.parametrize("seat", [None, 0, 1])
def test_any_page_is_that_slice_of_the_whole(long_match, seat):
    _player, match = long_match
    frames, events = Frames(match, seat, None), events_seen(match, seat)
    assert models.Bookmark.objects.count() > 2
    for after, kind in product([0, 9, events[-2]["seq"], 10**6], [None, "drew", "action_gained"]):
        wanted = [e for e in events if e["seq"] > after and kind in (None, e["type"])]
        found = Events(match, seat, after, kind)
        assert len(found) == len(wanted)
        assert all(found[n : n + 3] == wanted[n : n + 3] for n in range(len(wanted) + 1))
    whole = frames_of(match, seat)
    assert len(frames) == len(whole)
    assert all(frames[n : n + 9] == whole[n : n + 9] for n in range(len(whole) + 1))


def test_a_page_reads_only_the_moves_around_it(long_match, monkeypatch):
    (player, match), read, stretch = long_match, [], bookmarks.stretch
    last = len(Frames(match, 0)) - 1
    monkeypatch.setattr(bookmarks, "stretch", lambda *place: read.append(place) or stretch(*place))
    for offset, route in product([0, last // 2, last], ["replay", "events"]):
        read.clear()
        browser_of(player).get(f"/api/v1/matches/{match.pk}/{route}/?limit=1&offset={offset}")
        assert 1 <= len(read) <= 2


def test_a_long_match_gets_its_bookmarks_as_it_is_played(packs):
    party = Party("bullshit", preset="rulebook", options={"deck_size": 4}).start()
    for _ in range(50):
        party.do(party.host, play.Pause())
        party.do(party.host, play.Resume())
    assert list(models.Bookmark.objects.values_list("number", flat=True)) == [50, 100]


def test_a_link_that_was_stopped_says_so_even_between_two_steps(client):
    rami, lea, _sam = friends()
    match = played([rami, lea])
    key = browser_of(rami).post(f"/api/v1/matches/{match.pk}/share/").json()["link"].split("=")[1]
    browser_of(lea).delete(f"/api/v1/matches/{match.pk}/share/")
    step = client.get(
        f"/matches/{match.pk}/replay/?share={key}&step=2", headers={"HX-Request": "true"}
    )
    assert (step.status_code, step["HX-Refresh"]) == (404, "true")
    assert "This link has been stopped" in step.text
