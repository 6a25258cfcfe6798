"""Fills a pack and plays every game to its end, through a generated client and nothing else."""

import importlib
import io
import pkgutil
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import sahra
from sahra import models
from sahra.api.games import games_list
from sahra.api.guests import guests_create
from sahra.api.matches import matches_events_retrieve, matches_replay_retrieve
from sahra.api.packs import packs_cards_create, packs_cards_list, packs_create, packs_import_create
from sahra.api.players import players_create
from sahra.api.tables import (
    tables_create,
    tables_join_create,
    tables_moves_create,
    tables_retrieve,
    tables_start_create,
)
from sahra.types import File

URL = sys.argv[1]
SHORT = {
    "bullshit": {"deck_size": 3},
    "ohshit": {"rising_tide": 1},
    "betshil": {"target": 3},
    "blitz": {"facts": 3},
    "bluff": {"rounds": 2},
}
NAMES = ("Rami", "Lea", "Sam")
SECONDS_FOR_A_GAME = 200
LOCAL = {"httpx_args": {"trust_env": False}, "raise_on_unexpected_status": True}


def call(route, *path, **arguments):
    reply = route.sync(*path, **arguments)
    assert reply is not None
    assert not isinstance(reply, models.Error), reply
    return reply


def client_for(route, body):
    granted = call(route, client=sahra.Client(URL, **LOCAL), body=body)
    return sahra.AuthenticatedClient(URL, token=granted.token, **LOCAL)


def fill_a_pack():
    owner = client_for(players_create, models.CredentialsRequest("nadia", "cedar and thyme"))
    ours = models.NewPackRequest.from_dict({"name": "Ours", "game": "bullshit"})
    pack = call(packs_create, client=owner, body=ours).id
    fact = models.EntryRequest.from_dict({"text": "Teta rode a camel.", "answer": "no_bull"})
    call(packs_cards_create, pack, client=owner, body=[fact])
    file = File(io.BytesIO(b"text,answer\nJiddo can fly.,false\nRami snores.,true\n"))
    call(packs_import_create, pack, client=owner, body=file)
    return f"pack: {len(call(packs_cards_list, pack, client=owner).results)} cards"


def play(game):
    host, *others = (client_for(guests_create, models.GuestRequest(name)) for name in NAMES)
    wanted = models.Configure.from_dict({"game": game, "options": SHORT[game]})
    code = call(tables_create, client=host, body=wanted).code
    for other in others:
        call(tables_join_create, code, client=other)
    table = call(tables_start_create, code, client=host, body=models.Start(first=0))
    chance, give_up_at = random.Random(game), time.monotonic() + SECONDS_FOR_A_GAME
    while table.status == "playing":
        assert time.monotonic() < give_up_at, table
        for player in (host, *others):
            table = call(tables_retrieve, code, client=player)
            # A union that no model fits is left as a plain dictionary.
            assert not any(isinstance(part, dict) for part in (table.view, *table.events))
            if not table.moves:
                time.sleep(0.01)
                continue
            move = models.Move(prompt=table.prompt, move=chance.choice(table.moves))
            reply = tables_moves_create.sync(code, client=player, body=move)
            assert not isinstance(reply, models.Error) or reply.code == "stale", reply
    assert call(matches_events_retrieve, table.match, client=host).results[0].seq >= 0
    assert call(matches_replay_retrieve, table.match, client=host).results
    return f"{game}: {table.status}"


for module in pkgutil.walk_packages(sahra.__path__, "sahra."):
    importlib.import_module(module.name)
print(fill_a_pack())
games = [game.id for game in call(games_list, client=sahra.Client(URL, **LOCAL)).results]
with ThreadPoolExecutor() as pool:
    print(*pool.map(play, games), sep="\n")
