"""Merging a guest and deleting an account are each whole, whatever happens meanwhile."""

import contextlib
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from accounts import lifecycle
from accounts.models import Player
from decks.models import Fact
from decks.sharing import links
from games import models
from games.storage import store
from games.storage.people import Person
from games.tables import seating
from games.tables.writing import Write
from guards.refusals import Refusal
from tests.accounts.people import registered
from tests.decks.making import own_pack, written
from tests.games.party import Party


@pytest.mark.usefixtures("packs")
def test_a_deletion_that_is_cut_short_leaves_everything(monkeypatch):
    party = Party("blitz", players=[rami := registered("Rami"), registered("Lea")])
    written(own_pack(rami), rami, text="I snore.", answer="no_bull")
    party.do(party.host, Write("I have a twin.", "no_bull"))
    monkeypatch.setattr(Player, "delete", lambda player: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        lifecycle.delete_account(rami)
    table = store.load(party.code)
    assert (table.seat_of(rami.pk), len(table.written)) == (0, 1)
    assert Fact.everything.get(pack__owner=rami).text == "I snore."


@pytest.mark.database
@pytest.mark.django_db(transaction=True)
def test_what_a_guest_makes_while_signing_in_is_the_account_s_or_is_refused():
    pack, lea = own_pack(registered("Rami")), registered("Lea")
    link, start = links.link_for(pack, "add"), Barrier(3)

    def at_once(work):
        start.wait()
        with contextlib.closing(connection), contextlib.suppress(Refusal):
            return work()

    def race(number):
        guest, party = Player.new_guest("Lea"), Party("ohshit", ["Sam"])
        links.accept(guest, link.token)
        jobs = [
            lambda: party.do(Person.of(guest), seating.Join()),
            lambda: written(pack, guest, text=f"Card {number}.", answer="no_bull"),
            lambda: lifecycle.merge(Player.objects.get(pk=guest.pk), lea),
        ]
        with ThreadPoolExecutor(len(jobs)) as pool:
            sat, wrote, _merged = pool.map(at_once, jobs)
        seats = models.Seat.objects.filter(table__code=party.code, name="Lea")
        assert [seat.holder_id for seat in seats] == [lea.pk] * bool(sat)
        cards = Fact.everything.filter(text=f"Card {number}.")
        assert [card.author_id for card in cards] == [lea.pk] * bool(wrote)

    for number in range(12):
        race(number)
