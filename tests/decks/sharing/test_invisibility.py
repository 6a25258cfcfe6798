"""Every route and command answers an outsider alike, before and after a private pack exists."""

import io
import re

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from django.urls import URLResolver, get_resolver

from accounts.models import Player
from decks.models import Dare, Fact, Flag, ImportJob, Pack, PackGrant, PackLink
from games.storage import store
from tests.accounts.people import browser_of, program_of, registered
from tests.decks.making import DARES, SIX, published
from tests.games.party import Party

# The id of everything that is private.
ID, UID = 7001, "sahra-" + "7" * 20
CAMEL = "Teta owned a camel."
WORDS = {"kind": "fact", "file_format": "json", "paper": "a4", "card": UID}
PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")
# Tokens, nonces and times, which differ between any two replies.
PASSING = re.compile(r"[\w-]{22,}|\d{4}-\d\d-\d\dT[\d:.]+|\d{13}")
QUERIES = ["?q=camel&search=camel&language=fr", f"?pack={ID}", f"?pack__id__exact={ID}"]
# Where an administrator sees who owns how much.
ADMINISTRATORS_OWN = "/admin/decks/pack/private/"


def make_private(owner):
    friend = Player.objects.get(username="friend")
    Pack.everything.create(pk=ID, owner=owner, name="Wedding", kind="fact", language="fr")
    Pack.everything.create(pk=ID + 1, owner=owner, name="Wedding dares", kind="dare")
    card = {"pk": ID, "uid": UID, "text": CAMEL, "status": "published", "author": owner}
    Fact(pack_id=ID, answer="bullshit", topic="Secrets", language="en", **card).save()
    Dare(pack_id=ID + 1, kind="social", **card).save()
    flag = {"kind": "fact", "source_id": ID, "player_id": friend.pk, "reason": "wrong"}
    Flag.everything.create(pk=ID, private_pack_id=ID, text=CAMEL, **flag)
    PackLink.objects.create(pk=ID, pack_id=ID, right="add")
    PackGrant.objects.create(pk=ID, pack_id=ID, right="play", player=friend)
    ImportJob.objects.create(pk=ID, author=owner, private_pack_id=ID, pack_name="Wedding")


def routes(patterns=None, above="/"):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = above + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, route)
        elif not set("^(") & set(route):  # The few regular expressions take no id.
            yield route


def requests(public, code):
    """Each route with our ids in it, each list searched and filtered, and each form that names."""
    words = WORDS | {"code": code}
    for route in routes():
        url = PARAMETER.sub(lambda name: words.get(name[1], str(ID)), route)
        if not url.startswith((ADMINISTRATORS_OWN, "/api/v1/schema/")):
            yield "get", url, None
        if str(ID) in url and not url.startswith(ADMINISTRATORS_OWN):
            writes = ("post", "patch", "delete") if url.startswith("/api/") else ("post",)
            yield from ((method, url, {"delete": "", "post": "yes"}) for method in writes)
        elif re.fullmatch(r"/(api/v1/[\w-]+|admin/decks/\w+|packs)/", url):
            yield from (("get", url + query, None) for query in QUERIES)
    yield "get", f"/admin/decks/pack/{public}/change/", None
    named = {"name": "Wedding", "game": "bullshit", "kind": "fact", "language": "en"}
    for url in ("/packs/", "/admin/decks/pack/add/", "/api/v1/packs/"):
        yield "post", url, named | {"private": False}
    for pack in (ID, public):
        fact = {"pack": pack, "text": CAMEL, "answer": "no_bull", "status": "draft"}
        yield "post", "/admin/decks/fact/add/", fact | {"topic": "secrets"}
    yield "post", "/api/v1/facts/", {"pack": ID, "text": CAMEL, "answer": "no_bull"}
    yield "post", "/admin/decks/pack/import/", {"pack": "Wedding", "pasted": f"{CAMEL},true"}
    chosen = {"_selected_action": Fact.objects.first().pk, "action": "move_to_pack"}
    yield "post", "/admin/decks/fact/", chosen | {"destination": ID}
    yield "post", "/admin/decks/fact/", {"_selected_action": ID, "action": "retire"}
    yield "post", "/api/v1/tables/", {"game": "bullshit", "packs": [ID]}
    yield "post", f"/api/v1/tables/{code}/configure/", {"packs": [ID]}


def answer_to(client, method, url, sent):
    cookies = dict(client.cookies)
    with transaction.atomic():
        reply = getattr(client, method)(url, sent, follow=True)
        body = reply.getvalue().decode(errors="replace")
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.update(cookies)
    store.cache.clear()
    assert reply.status_code < 500, url
    if method == "post":  # PostgreSQL does not roll its ids back.
        body = re.sub(r'(?<=/)\d+(?=/)|(?<=value=")\d+|(?<="id":)\d+', "", body)
    return reply.status_code, PASSING.sub("", body)


OUTSIDERS = {
    "player": lambda: registered("Lea"),
    # Who can do all that an author or an editor can.
    "administrator": lambda: Player.objects.create_superuser("root"),
}


@pytest.mark.parametrize("who", OUTSIDERS)
def test_no_route_can_tell_a_private_pack_from_none(who, rami, settings):
    settings.THROTTLE = False
    registered("Friend")
    outsider, public = OUTSIDERS[who](), published(SIX).pk
    published(DARES, "Dares")
    asked = list(requests(public, Party("bullshit", players=[outsider]).code))
    asked = [each for each in asked if outsider.is_staff or not each[1].startswith("/admin/")]
    browser, program = browser_of(outsider), program_of(outsider)

    def answers():
        return [answer_to(program if "/api/" in url else browser, m, url, s) for m, url, s in asked]

    before = answers()
    make_private(rami)
    assert len(asked) > 200
    for request, one, other in zip(asked, before, answers(), strict=True):
        assert one == other, request
    assert answer_to(browser_of(rami), "get", f"/packs/{ID}/", None)[0] == 200


def test_no_command_can_tell_a_private_pack_from_none(rami, tmp_path):
    registered("Friend")
    published(SIX)
    (file := tmp_path / "cards.csv").write_text(f"id,text,answer\n{UID},{CAMEL},true\n")

    def said(*command):
        out = io.StringIO()
        with transaction.atomic():
            try:
                call_command(*command, stdout=out)
            except CommandError as error:
                out.write(str(error))
            transaction.set_rollback(True)
        return out.getvalue()

    commands = [("import_cards", file, "--pack", "Wedding")]
    for name in ("export_cards", "audit_pack"):
        commands += [(name,), (name, "--pack", "Wedding")]
    before = [said(*command) for command in commands]
    make_private(rami)
    assert all(before)
    assert [said(*command) for command in commands] == before
