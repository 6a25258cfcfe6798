"""Every route and method, tried by every kind of caller. A new route must be listed here."""

import re

import pytest
from django.db import transaction
from django.utils import timezone

from accounts.models import Player, Token
from config.urls import api
from decks.models import Dare, Fact, Flag, Pack
from games.models import Evening
from games.storage import store
from games.tables.clubs import NameClub
from tests.accounts.people import PASSWORD, program_of, registered
from tests.decks.making import DARES, SIX, last_change, numbered_facts, published, staff
from tests.games.evenings import played
from tests.games.party import Party

pytestmark = pytest.mark.django_db

# The table, match, token, private profile and cards all belong to someone else.
CALLERS = ("stranger", "guest", "player", "author", "editor")
PUBLIC = (200, 200, 200, 200, 200)
GRANTED = (201, 201, 201, 201, 201)
ANY_TOKEN = (401, 200, 200, 200, 200)
MAKES = (401, 201, 201, 201, 201)
FORBIDDEN = (401, 403, 403, 403, 403)
HIDDEN = (401, 404, 404, 404, 404)
WRITERS = (401, 403, 403, 200, 200)
SEAT = {"seat": 1}
MOVE = {"prompt": 0, "move": {"type": "roll"}}
FACT = {"pack": "facts", "text": "Tyre is a port.", "answer": "no_bull"}
DARE = {"pack": "betshil-cards", "text": "Hum a tune.", "kind": "social"}

EXPECTED = {
    "GET schema/": (PUBLIC, None),
    "GET docs/": (PUBLIC, None),
    "GET games/": (PUBLIC, None),
    "GET packs/": (PUBLIC, None),
    "GET prompts/": (PUBLIC, None),
    "GET daily/": (ANY_TOKEN, None),
    "GET daily/{day}/": (ANY_TOKEN, None),
    "POST daily/{day}/": (ANY_TOKEN, {"number": 1, "call": "no_bull"}),
    "GET leaderboards/{game}/": (PUBLIC, None),
    "GET players/{pk}/stats/": ((404,) * 5, None),
    "POST guests/": (GRANTED, {"name": "Nour"}),
    "POST tokens/": (GRANTED, {"username": "owner", "password": PASSWORD}),
    "POST players/": (GRANTED, {"username": "nour", "password": PASSWORD}),
    "GET me/": (ANY_TOKEN, None),
    "PATCH me/": (ANY_TOKEN, {"colour": 1}),
    "GET me/data/": (ANY_TOKEN, None),
    "GET me/tokens/": (ANY_TOKEN, None),
    "POST me/tokens/": (MAKES, {"name": "Another"}),
    "DELETE me/tokens/{pk}/": (HIDDEN, None),
    "POST me/password/": (
        (401, 403, 400, 400, 400),
        {"password": "wrong", "new_password": PASSWORD},
    ),
    "POST me/delete/": ((401, 204, 400, 400, 400), {}),
    "GET matches/": (ANY_TOKEN, None),
    "GET matches/{pk}/": (HIDDEN, None),
    "GET matches/{pk}/events/": (HIDDEN, None),
    "GET matches/{pk}/replay/": (HIDDEN, None),
    "GET matches/{pk}/results/{file_format}/": (HIDDEN, None),
    "POST matches/{pk}/share/": (HIDDEN, None),
    "DELETE matches/{pk}/share/": (HIDDEN, None),
    "GET evenings/": (ANY_TOKEN, None),
    "GET evenings/{pk}/": (HIDDEN, None),
    "POST evenings/{pk}/share/": (HIDDEN, None),
    "DELETE evenings/{pk}/share/": (HIDDEN, None),
    "PUT evenings/{pk}/highlights/{highlight}/": (HIDDEN, {"shown": True}),
    "GET clubs/": (ANY_TOKEN, None),
    "GET clubs/{pk}/": (HIDDEN, None),
    "POST tables/": (MAKES, {"game": "ohshit"}),
    "GET tables/{code}/": (ANY_TOKEN, None),
    **{
        f"POST tables/{{code}}/{route}/": expectation
        for route, expectation in {
            "join": (ANY_TOKEN, {}),
            "queue": (ANY_TOKEN, {}),
            "claim": (ANY_TOKEN, SEAT),
            "acknowledge": (ANY_TOKEN, {}),
            "reactions": (ANY_TOKEN, {"emoji": "👏"}),
            "leave": (FORBIDDEN, {}),
            "language": (FORBIDDEN, {"seat": 0, "language": "fr"}),
            "friends": (FORBIDDEN, {"name": "Nour"}),
            "moves": (FORBIDDEN, MOVE),
            "asides": (FORBIDDEN, MOVE),
            "flags": (FORBIDDEN, {"card": 0, "reason": "wrong"}),
            "thumbs": (FORBIDDEN, {"card": 0, "up": True}),
            "write": (FORBIDDEN, {"text": "I have a twin.", "answer": "no_bull"}),
            "unwrite": (FORBIDDEN, {"id": 1}),
            "typing": (FORBIDDEN, {"typing": True}),
            "keep": (FORBIDDEN, {}),
            "avatar": (FORBIDDEN, SEAT | {"avatar": "🦊"}),
            "simple-view": (FORBIDDEN, SEAT),
            "extra-time": (FORBIDDEN, SEAT | {"times": 2}),
            "pick-players": (FORBIDDEN, {"seats": [0]}),
            "throw-out": (FORBIDDEN, {}),
            "answer-claim": (FORBIDDEN, {"player": 1, "approve": True}),
            "turn-away": (FORBIDDEN, {"player": 1}),
            "knock": (ANY_TOKEN, {}),
            "admit": (FORBIDDEN, {"player": 1}),
            "cancel-start": (FORBIDDEN, {}),
            "pick-player": (FORBIDDEN, SEAT | {"playing": True}),
            "pick-pack": (FORBIDDEN, {"pack": "facts", "chosen": True}),
            "pick-topic": (FORBIDDEN, {"topic": "food", "chosen": True}),
            "leave-out": (FORBIDDEN, {"need": "props", "left_out": True}),
            "team": (FORBIDDEN, {"team": 0}),
            "even-teams": (FORBIDDEN, {}),
            "deputy": (FORBIDDEN, SEAT),
            "rename": (FORBIDDEN, SEAT | {"name": "Nour"}),
            "standings": (FORBIDDEN, {}),
            "take-over": (FORBIDDEN, {}),
            "bots": (FORBIDDEN, {}),
            "configure": (FORBIDDEN, {}),
            "settings": (FORBIDDEN, {}),
            "move-seat": (FORBIDDEN, SEAT | {"to": 0}),
            "pick-first": (FORBIDDEN, {}),
            "start": (FORBIDDEN, {}),
            "skip": (FORBIDDEN, {}),
            "remove": (FORBIDDEN, SEAT),
            "pause": (FORBIDDEN, {}),
            "resume": (FORBIDDEN, {}),
            "hand-over": (FORBIDDEN, SEAT),
            "end": (FORBIDDEN, {}),
            "next": (FORBIDDEN, {}),
            "end-evening": (FORBIDDEN, {}),
            "plan-evening": (FORBIDDEN, {"minutes": 60}),
            "change-plan": (FORBIDDEN, {"position": 0}),
            "club": (FORBIDDEN, {"name": "Ours"}),
            "hand-over-club": (FORBIDDEN, {"player": 1}),
            "remove-member": (FORBIDDEN, {"player": 1}),
            "leave-club": (FORBIDDEN, {}),
            "new-season": (FORBIDDEN, {}),
            "replace-link": (FORBIDDEN, {}),
            "delete-club": (FORBIDDEN, {}),
            "claim-name": ((401, 400, 400, 400, 400), {"name": "Owner"}),
            "answer-name-claim": (FORBIDDEN, {"player": 1, "approve": True}),
        }.items()
    },
    "GET tables/": (ANY_TOKEN, None),
    "GET games/{game}/rules/": (PUBLIC, None),
    "POST packs/": ((401, 403, 201, 201, 201), {"name": "Ours", "game": "bullshit"}),
    "POST packs/accept/": (ANY_TOKEN, {"token": "given"}),
    "GET packs/{pk}/": ((404,) * 5, None),
    **{
        f"{method} packs/{{pk}}/{rest}": (HIDDEN, None)
        for rest, methods in {
            "": "PATCH DELETE",
            "cards/": "GET POST",
            "cards/{card}/": "DELETE",
            "cards/{card}/move/": "POST",
            "import/": "POST",
            "export/{file_format}/": "GET",
            "audit/": "GET",
            "publish/": "GET POST",
            "deal/": "POST",
            "links/": "GET POST",
            "links/{link}/": "DELETE",
            "people/": "GET",
            "people/{grant}/": "DELETE",
            "leave/": "POST",
            "restore/": "POST",
            "offer/": "GET POST",
            "offer/answer/": "POST",
        }.items()
        for method in methods.split()
    },
    "GET flags/": (ANY_TOKEN, None),
    "GET flags/{pk}/": ((401, 404, 404, 404, 200), None),
    "PATCH flags/{pk}/": ((401, 404, 404, 404, 200), {"closed": True}),
    "GET changes/": (WRITERS, None),
    "GET changes/{pk}/": ((401, 403, 403, 404, 200), None),
    "POST changes/{pk}/undo/": ((401, 403, 403, 404, 200), None),
    "GET facts/{pk}/notes/": ((401, 403, 403, 404, 200), None),
    "POST facts/{pk}/notes/": ((401, 403, 403, 404, 201), {"text": "A source?"}),
    "GET betshil-cards/{pk}/notes/": ((401, 403, 403, 403, 200), None),
    "POST betshil-cards/{pk}/notes/": ((401, 403, 403, 403, 201), {"text": "Too hard?"}),
    "GET facts/": (WRITERS, None),
    "POST facts/": ((401, 403, 403, 201, 201), FACT),
    "GET facts/{pk}/": ((401, 403, 403, 404, 200), None),
    "GET facts/{pk}/advice/": ((401, 403, 403, 404, 200), None),
    "PUT facts/{pk}/": ((401, 403, 403, 404, 200), FACT),
    "PATCH facts/{pk}/": ((401, 403, 403, 404, 200), FACT),
    "DELETE facts/{pk}/": ((401, 403, 403, 404, 204), None),
    "GET betshil-cards/": (WRITERS, None),
    "POST betshil-cards/": ((401, 403, 403, 201, 201), DARE),
    "GET betshil-cards/{pk}/": (WRITERS, None),
    "GET betshil-cards/{pk}/advice/": (WRITERS, None),
    "PUT betshil-cards/{pk}/": ((401, 403, 403, 403, 200), DARE),
    "PATCH betshil-cards/{pk}/": ((401, 403, 403, 403, 200), DARE),
    "DELETE betshil-cards/{pk}/": ((401, 403, 403, 403, 204), None),
}


def routes():
    # The last one answers for routes that do not exist.
    for pattern in (p for entry in api[:-1] for p in getattr(entry, "url_patterns", [entry])):
        view, path = pattern.callback, re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", str(pattern.pattern))
        methods = getattr(view, "actions", None) or view.view_class()._allowed_methods()
        yield from {f"{m.upper()} {path}" for m in methods if m.upper() not in ("HEAD", "OPTIONS")}


@pytest.fixture
def attempt():
    owners = [registered("Owner", is_private=True), registered("Friend")]
    packs = {"facts": published(SIX).pk, "betshil-cards": published(DARES, "Dares").pk}
    private = Pack.everything.create(owner=owners[0], name="Ours", kind="fact")
    private.links.create(right="play", token="given")
    ids = {
        "packs": private.pk,
        "changes": last_change().pk,
        "flags": Flag.objects.create(kind="fact", source_id=1, player_id=1, reason="wrong").pk,
        "matches": played(owners).pk,
        "players": owners[0].pk,
        "me": Token.find(Token.issue(owners[0])).pk,
        "facts": Fact.objects.first().pk,
        "betshil-cards": Dare.objects.first().pk,
    }
    party = Party("ohshit", players=owners)
    ids |= {"evenings": Evening.objects.get().pk, "clubs": party.do(party.host, NameClub("Us")).id}
    code, day = party.code, timezone.now().date()
    published(numbered_facts(10), "Enough for a day")

    def attempt(client, route):
        (method, path), (_statuses, body) = route.split(), EXPECTED[route]
        path = path.replace("{file_format}", "csv")
        path = re.sub(r"{(card|link|grant|highlight)}", "1", path)
        path = path.format(code=code, day=day, game="ohshit", pk=ids.get(path.split("/")[0]))
        body = body | {"pack": packs[body["pack"]]} if body and "pack" in body else body
        with transaction.atomic():
            reply = getattr(client, method.lower())(f"/api/v1/{path}", body)
            transaction.set_rollback(True)
        store.cache.clear()
        if reply.status_code >= 400:
            assert reply.json().keys() == {"code", "detail"}, route
        return reply.status_code

    return attempt


def test_every_route_has_a_stated_expectation():
    assert set(routes()) == EXPECTED.keys()


def test_every_route_answers_each_caller_as_stated(attempt):
    people = [None, Player.new_guest("Nour"), registered("Lea")]
    people += [staff("author", "Authors"), staff("editor", "Editors")]
    clients = dict(zip(CALLERS, map(program_of, people), strict=True))
    found = {route: tuple(attempt(each, route) for each in clients.values()) for route in EXPECTED}
    assert found == {route: statuses for route, (statuses, _body) in EXPECTED.items()}


def test_a_read_only_token_is_refused_by_every_route_that_writes(attempt):
    Player.objects.filter(username="owner").update(is_staff=True, is_superuser=True)
    client = program_of(Player.objects.get(username="owner"), read_only=True)
    found = {route: attempt(client, route) for route in EXPECTED}
    public_only = {"GET packs/{pk}/audit/", "GET packs/{pk}/publish/"}
    reads = {route for route in EXPECTED if route.startswith("GET")} - public_only
    assert found == {route: 200 if route in reads else 403 for route in EXPECTED}
