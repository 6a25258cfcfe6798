"""Filling a database with played games, to try the pages or to measure them."""

from random import Random

import msgspec
from django.contrib.auth.hashers import make_password

from accounts.models import AVATAR_COLOURS, Player
from games import clock, models
from games.records.rebuilding import rebuild
from games.registry import BOTS, GAMES
from games.rules import engine
from games.rules.base import Millis
from games.storage import store
from games.storage.checkpoints import checkpoint
from games.storage.people import Person
from games.tables import alarms, lobby, play, seating, starting
from games.tables.act import act, open_table

HOUR = 3_600_000
THINKING_TIME = 700
USUAL_TABLE = 4
MATCHES_PER_CHECKPOINT = 200


def fill(matches: int, players: int, distinct: int, password: str | None, seed: int) -> None:
    """Plays `distinct` matches move by move. The rest are copies, with other people seated."""
    chance, people = Random(seed), sample_players(players, password)
    games = [slug for slug, rules in GAMES.items() if rules.min_players <= players]
    first_at, originals = clock.now() - matches * HOUR, list[int]()
    for number in range(matches):
        at = first_at + number * HOUR
        with store.one_commit():
            if number < distinct:
                rules = GAMES[games[number % len(games)]]
                size = max(rules.min_players, chance.randint(2, USUAL_TABLE))
                seated = chance.sample(people, min(size, players, rules.max_players))
                originals.append(play_a_match(rules.slug, seated, at, chance))
            else:
                copy(chance.choice(originals), people, at, chance)
        if number % MATCHES_PER_CHECKPOINT == MATCHES_PER_CHECKPOINT - 1:
            checkpoint()
    rebuild()


def sample_players(count: int, password: str | None) -> list[Person]:
    people, hashed = [], make_password(password)
    for number in range(1, count + 1):
        details = {"name": f"Sample {number}", "colour": number % len(AVATAR_COLOURS)}
        player, _created = Player.objects.get_or_create(
            username=f"sample-{number}", defaults={**details, "password": hashed}
        )
        people.append(Person.of(player, "en"))
    return people


def play_a_match(game: str, people: list[Person], now: Millis, chance: Random) -> int:
    """The game's bot chooses for everyone."""
    code = open_table(people[0], lobby.Configure(game=game), now).code
    for person in people[1:]:
        act(code, person, seating.Join(), now)
    table = act(code, people[0], starting.Start(), now)
    while match := table.running:
        now += THINKING_TIME
        if table.due_at is not None and (table.due_at <= now or not match.views.waiting):
            table = act(code, None, alarms.Tick(), now := table.due_at)
            continue
        seat = chance.choice(match.views.waiting)
        legal = engine.legal_moves(table.rules, match.state, seat)
        move = BOTS[game].choose(match.views.for_seat(seat), seat, legal, chance)
        command = play.Move(prompt=table.prompt, move=msgspec.to_builtins(move))
        table = act(code, people[seat], command, now)
    assert table.match and table.match.id
    return table.match.id


def copy(original: int, people: list[Person], at: Millis, chance: Random) -> None:
    match = models.Match.objects.get(pk=original)
    seats, later = list(match.participants.all()), at - match.started_at
    match.pk, match.table, match.started_at, match.moved_at = None, None, at, match.moved_at + later
    match.evening = models.Evening.objects.create(started_at=at, ended_at=match.moved_at)
    match.save()
    for frozen in models.FrozenCards.objects.filter(match=original):
        models.FrozenCards.objects.create(match=match, cards=frozen.cards)
    for seat, person in zip(seats, chance.sample(people, len(seats)), strict=True):
        seat.pk, seat.match, seat.player_id, seat.name = None, match, person.id, person.name
    models.Participant.objects.bulk_create(seats)
    models.RatedMatch.objects.create(match=match, players=[seat.player_id for seat in seats])
    moves = list(models.Move.objects.filter(match=original))
    for move in moves:
        move.pk, move.match, move.at = None, match, move.at + later
    models.Move.objects.bulk_create(moves)
