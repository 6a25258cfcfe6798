"""Follows every link, as every kind of visitor, and sends each form with each button twice."""

import re
from copy import deepcopy
from urllib.parse import urljoin, urlsplit

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.template.defaulttags import CsrfTokenNode
from django.test import Client
from django.urls import Resolver404, resolve

from accounts.first_admin import setup_path
from accounts.models import Player, Token
from accounts.passwords import reset_path
from decks.exporting.files import export
from decks.models import Fact, Pack, ReviewNote
from decks.sharing import links, offering
from decks.supply.feedback import flag_card
from decks.writing.cards import delete_cards
from games.tables import clubs, leaving, lobby, play
from games.tables.writing import Write
from tests.accounts.people import PASSWORD, registered
from tests.config.http.repeats.pages import Page, filled
from tests.decks.making import (
    DARES,
    FACTS,
    HEADER,
    SIX,
    edited,
    imported,
    numbered_facts,
    own_pack,
    published,
    with_line_hidden,
    written,
)
from tests.games.evenings import played
from tests.games.party import Party
from tests.games.quiz_night import QuizParty, wedding_pack
from tests.server import ROOT

NEW = "mint and sumac"
# What to type into a field of this name, if it is empty.
TYPED = {
    **dict.fromkeys(["password", "oldpassword", "old_password"], PASSWORD),
    **dict.fromkeys(["password1", "password2", "new_password1", "new_password2"], NEW),
    "name": "Nour",
    "username": "nour",
    "login": "lea",
    "email": "lea@example.org",
    "pack": "Birds",
    "pasted": "text,answer\nOwls hoot.,true\n",
    "text": "Cedars are evergreen.",
    "note": "They keep their needles.",
}
# Lists in which nothing is chosen yet, and something must be.
CHOSEN = {"pack", "deck", "answer", "kind", "game", "language", "action", "_selected_action"}


def view_of(url):
    try:
        return resolve(urlsplit(url).path).view_name
    except Resolver404:
        return None


def sendings(url, form):
    fields = {name: value or TYPED.get(name, "") for name, value in form.fields.items()}
    fields = {name: form.choices[name][-1] for name in CHOSEN & form.choices.keys()} | fields
    if view_of(url) == "admin:login":
        fields["username"] = "lea"
    return [(urljoin(url, form.action), fields | button) for button in form.buttons]


def forms_met(client, starts, sent):
    """One page of each kind is enough."""
    waiting, seen = list(starts), set()
    for number, url in enumerate(waiting):
        if number >= len(starts) and (view_of(url) in seen or view_of(url) is None):
            continue
        seen.add(view_of(url))
        reply = client.get(url, follow=True)
        if reply.streaming or "html" not in reply["Content-Type"]:
            continue
        url, page = reply.request["PATH_INFO"], Page(reply.text)
        waiting += [urljoin(url, link) for link in page.links if "//" not in link]
        for action, fields in (each for form in page.forms for each in sendings(url, form)):
            if (kind := (view_of(action), *sorted(fields))) not in sent:
                sent.add(kind)
                yield action, fields


def as_the_browser_sees(reply):
    cookies = {name: (cookie.value, dict(cookie)) for name, cookie in reply.cookies.items()}
    return reply.status_code, reply.get("Location"), reply.content, cookies


def send_twice(client, action, fields):
    """Returns whether the form did anything. All that it did is then undone."""
    before, statements = deepcopy(client.cookies), []

    def note(execute, sql, *rest):
        if re.match("INSERT|UPDATE|DELETE", sql) and "formreceipt" not in sql:
            statements.append(sql)
        return execute(sql, *rest)

    with transaction.atomic(), connection.execute_wrapper(note):
        first = client.post(action, fields)
        assert first.status_code < 400, (action, fields)
        if first.status_code == 200 and not statements:  # It may be asking "Are you sure?"
            for question in Page(first.text).forms:
                if question.fields.get("post") == "yes":
                    return send_twice(client, action, question.fields)
        acted, seen = bool(statements) or first.status_code == 302, as_the_browser_sees(first)
        statements.clear()
        # The second tap comes before the first reply's cookies, or after them.
        for cookies in (deepcopy(before), deepcopy(client.cookies)):
            client.cookies = cookies
            second = client.post(action, fields)
            assert statements == [], action
            assert not acted or as_the_browser_sees(second) == seen, action
        transaction.set_rollback(True)
    client.cookies = before
    return acted


def browser_of(player):
    client = Client(enforce_csrf_checks=True)
    if player:
        client.force_login(player)
    return client


def pages_of_packs(owner, friend, browser):
    """Those that no link leads to until a pack is written in, given, flagged and offered."""
    for player in (friend, owner):
        pack = own_pack(player, f"By {player}", "fact")
        card = written(pack, player, text="I snore.", answer="no_bull")
        links.accept(friend if player == owner else owner, links.link_for(pack, "play").token)
    regret = written(pack, owner, text="I sing.", answer="no_bull")
    delete_cards(owner, Fact.everything.filter(pk=regret.pk))
    flag_card("fact", card.pk, "wrong", friend.pk, card.text)
    offering.offer(pack)
    copy, theirs = offering.copies_of(pack).get(), Pack.everything.get(owner=friend)
    ReviewNote.objects.create(kind="fact", source_id=copy.pk, author=friend, text="Do you?")
    unsettled = {"pack": "New", "pasted": "text,zed\nOwls hoot.,yes"}
    old_file = SimpleUploadedFile("old.csv", "text,answer\nUn café crème.,vrai".encode("cp1252"))
    return [
        f"/packs/{pack.pk}/",
        f"/packs/{theirs.pk}/",
        f"/packs/{(quiz := QuizParty(0, pack=wedding_pack(owner)).pack).pk}/order/",
        f"/quiz/{quiz.pk}/",
        f"/quiz/{pack.pk}/rehearsal/?step=1",
        f"/packs/given/{links.link_for(theirs, 'add').token}/",
        f"/admin/decks/pack/{copy.pack_id}/publish/",
        f"/admin/decks/pack/review/fact/{copy.pk}/",
        f"/admin/decks/pack/private/{pack.pk}/delete/",
        browser.post("/admin/decks/pack/import/", unsettled).url,
        browser.post("/admin/decks/pack/import/", {"pack": "New", "file": old_file}).url,
    ]


def previews_of_old_files(browser):
    """One has a hidden row, one a settled clash, and one is about to be restored."""
    upload, pack = "/admin/decks/pack/import/", imported(SIX, "Edited since")
    exported = export([pack], "json").decode()
    edited(pack.fact_set.first(), note="Corrected.")
    hiding = SimpleUploadedFile("old.xlsx", with_line_hidden([HEADER, *FACTS], 2))
    hidden, clashing, restoring = (
        browser.post(upload, {"pack": pack.name} | sent).url
        for sent in ({"file": hiding}, {"pasted": SIX}, {"pasted": exported})
    )
    browser.post(clashing, {"clashes": "pack"})
    browser.post(restoring, {"restoring": "yes"})
    return hidden, clashing, restoring


def pages_of_a_club(owner):
    """With a highlight that is the owner's to tick, and a guest who is away."""
    party = Party("blitz", players=[owner, Player.new_guest("Omar")], options={"facts": 3})
    party.do(party.host, Write("I keep bees.", "no_bull"))
    party.start()
    while party.table.running:
        if party.view.fact and party.view.fact.own:
            party.move(1, {"type": "call", "call": "bullshit", "bet": 3})
        party.do(party.host, play.Skip())
    table = party.do(party.host, clubs.NameClub("Fridays"))
    party.do(party.host, lobby.Next())
    party.do(party.people[1], leaving.Leave())
    assert "your name" in Client().get(f"/t/{table.code}/").text
    settings = f"/clubs/{table.id}/settings/"
    return [f"/evenings/{table.evening.id}/", settings, f"{settings}?do=new-season"]


@pytest.mark.django_db
def test_every_form_is_carried_out_once(settings, monkeypatch):
    settings.HAS_MAIL, settings.THROTTLE, settings.ACCOUNT_RATE_LIMITS = True, False, False
    drawn, draw = set(), CsrfTokenNode.render

    def note_the_form(node, context):
        drawn.add((node.origin.name, node.token.lineno))
        return draw(node, context)

    monkeypatch.setattr(CsrfTokenNode, "render", note_the_form)
    rami, lea = registered("Rami"), registered("Lea", email="lea@example.org", is_staff=True)
    played([rami, lea])
    published(numbered_facts(90), "Enough for the daily ten")
    party = Party("blitz", players=[rami, lea])
    party.do(party.host, Write("I have a twin.", "no_bull"))
    table = f"/t/{party.start().play_to_the_end().code}/"
    party.do(party.host, lobby.Next())
    imported(SIX + "Owls purr.,false,\n")
    imported(DARES, "Dares")
    Token.issue(rami)
    done, sent = {}, set()

    def walk(player, *starts):
        client = browser_of(player)
        for action, fields in forms_met(client, starts, sent):
            done[view_of(action)] = send_twice(client, action, fields) or done.get(view_of(action))

    locked = Party("ohshit", ["Nour"])
    Client().post(f"/t/{locked.code}/join/", {"name": "Nour"})  # Which asks "Is this you?"
    locked.do(locked.host, lobby.Settings(locked=True))
    walk(None, f"/t/{locked.code}/")
    walk(None, "/", table, setup_path(), reset_path(lea), "/accounts/password/reset/")
    Player.objects.filter(pk__in=[rami.pk, lea.pk]).update(is_staff=True, is_superuser=True)
    setup_path()  # Which now removes its placeholder.
    uploading = Client()
    uploading.force_login(rami)
    previews = [
        uploading.post("/admin/decks/pack/import/", {"pack": "New", "pasted": cells}).url
        for cells in (SIX, SIX + "Owls purr.,perhaps,\n")
    ]
    packs = [f"/admin/decks/pack/{pack.pk}/change/" for pack in Pack.objects.all()]
    walk(rami, "/", "/accounts/", "/matches/", "/admin/", *previews, *packs)
    walk(rami, *pages_of_a_club(rami))
    walk(rami, *previews_of_old_files(uploading))
    walk(rami, *pages_of_packs(rami, lea, uploading))
    facts, moving = "/admin/decks/fact/", {"action": "move_to_pack", "index": 0}
    asked = uploading.post(facts, moving | {"_selected_action": Fact.objects.first().pk})
    where = filled(asked.text, "_selected_action", destination=Fact.objects.last().pack_id)
    assert send_twice(uploading, facts, where)

    idle = {view for view, acted in done.items() if not acted}
    assert idle == set(), "Teach TYPED or CHOSEN to fill these in."
    assert set(forms_in_our_templates()) - drawn == set(), "The walk must reach these forms."


def forms_in_our_templates():
    for path in (ROOT / "templates").rglob("*.*"):
        text = path.read_text()
        for form in re.finditer(r'(?s)<form[^>]*method="post".*?</form>', text):
            assert "{% csrf_token %}" in form[0], f"A form in {path} has nothing to be known by."
            place = form.start() + form[0].index("{% csrf_token %}")
            yield str(path), text.count("\n", 0, place) + 1
