"""Limits by address."""

import pytest
from django.test import Client

from accounts.models import Player
from accounts.rates import NEW_GUESTS, SIGN_INS
from games.live import open_sockets
from games.tables import leaving, lobby, reactions
from games.tables.act import open_table
from guards import quotas, rates
from guards.refusals import Refusal
from tests.accounts.people import program_of
from tests.games.party import Party
from tests.server import free_port

pytestmark = pytest.mark.django_db


def use_up(rate, spare=0, who="127.0.0.1"):
    for _ in range(rate.item.amount - spare):
        rate.spend(who)


def new_guest(client, **more):
    return client.post("/api/v1/guests/", {"name": "Rami"}, "application/json", **more)


def test_one_guest_too_many_is_told_how_long_to_wait(client):
    use_up(NEW_GUESTS, spare=1)
    assert new_guest(client).status_code == 201
    refused = new_guest(client)
    assert (refused.status_code, refused.json()["code"]) == (429, "throttled")
    assert 0 < int(refused["Retry-After"]) <= 600
    assert new_guest(client, REMOTE_ADDR="127.0.0.2").status_code == 201


def test_the_pages_share_the_limit_on_guests(client):
    code = Party("ohshit").code
    use_up(NEW_GUESTS)
    for path in ("/", f"/t/{code}/join/"):
        refused = client.post(path, {"name": "Nour", "game": "ohshit"})
        assert (refused.status_code, "Too many new players" in refused.text) == (429, True)
    assert not Player.objects.filter(name="Nour").exists()


def test_a_forwarded_address_does_not_escape_the_limit(client):
    use_up(NEW_GUESTS)
    assert new_guest(client, headers={"X-Forwarded-For": "127.0.0.9"}).status_code == 429


def test_limits_can_be_lifted(client, settings):
    use_up(NEW_GUESTS)
    settings.THROTTLE = False
    assert new_guest(client).status_code == 201


@pytest.mark.parametrize(
    "path",
    [
        "/api/v1/tokens/",
        "/api/v1/players/",
        "/admin/login/",
        "/accounts/login/",
        "/accounts/signup/",
        "/setup/1/",
        "/accounts/password/reset/key/1-1/",
    ],
)
def test_sign_ins_are_limited(client, path):
    use_up(SIGN_INS)
    assert client.post(path, {"username": "rami", "password": "guess"}).status_code == 429


def test_a_guesser_learns_nothing_more_but_a_player_beside_them_plays_on(client):
    party = Party("ohshit")
    use_up(rates.WRONG_CODES, spare=2)
    assert [client.get(path).status_code for path in ("/t/NOSUCH/", "/?code=NO")] == [404, 404]
    for path in ("/t/NOSUCH/", f"/t/{party.code}/", f"/?code={party.code}"):
        assert client.get(path).status_code == 429
    player = Client()
    player.force_login(party.players[1])
    assert player.get(f"/t/{party.code}/").status_code == 200


def test_wrong_codes_keep_no_guest_from_the_table_that_is_open_at_their_venue(client):
    here, elsewhere = Party("blitz"), Party("blitz")
    open_sockets.register(here.table, here.host.id, "127.0.0.1", True, here.now)
    open_sockets.register(elsewhere.table, elsewhere.host.id, "127.0.0.2", True, here.now)
    use_up(rates.WRONG_CODES)
    use_up(rates.REFUSED_CODES, spare=2)
    assert client.get(f"/t/{elsewhere.code}/").status_code == 429
    assert client.get("/", {"code": f"Come to {here.code}!"}).status_code == 302
    Client().post(f"/t/{here.code}/join/", {"name": "Nour"})
    assert here.table.seats[-1].name == "Nour"
    # A guesser at the venue runs out of tries at this table too.
    assert [client.get(f"/t/{code}/").status_code for code in ("NOSUCH", here.code)] == [429, 429]


def test_reactions_are_limited_by_seat():
    party = Party("ohshit")
    use_up(rates.REACTIONS, who=f"{party.code}:0")
    party.do(party.people[1], reactions.React(emoji="👏"))
    with pytest.raises(Refusal, match="throttled"):
        party.do(party.host, reactions.React(emoji="👏"))


def test_a_host_with_too_many_tables_can_leave_one_or_wait(monkeypatch):
    monkeypatch.setattr(quotas, "OPEN_TABLES", quotas.OPEN_TABLES._replace(limit=1))
    party, choice = Party("ohshit"), lobby.Configure(game="ohshit")
    with pytest.raises(Refusal, match="throttled"):
        open_table(party.host, choice, party.now)
    party.do(party.host, leaving.Leave())
    open_table(party.host, choice, party.now)
    open_table(party.host, choice, party.now + quotas.OPEN_TABLES.lasts_ms)


def test_limits_still_count_while_redis_is_away(settings, monkeypatch):
    monkeypatch.setattr(rates.Rate, "redis_failed_at", 0)
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}"
    use_up(SIGN_INS)
    with pytest.raises(Refusal, match="throttled"):
        SIGN_INS.spend("127.0.0.1")


def test_one_ipv6_subscriber_is_one_address():
    assert rates.network_of("2001:db8::1") == rates.network_of("2001:db8::2:3") == "2001:db8::/64"
    assert rates.network_of("::ffff:127.0.0.1") == "127.0.0.1"


def test_too_many_commands_are_refused_but_never_a_move():
    party = Party("ohshit").start()
    client, path = program_of(party.players[0]), f"/api/v1/tables/{party.code}/"
    use_up(rates.COMMANDS, who=str(party.host.id))
    assert client.post(f"{path}pause/").status_code == 429
    move = {"prompt": party.table.prompt, "move": party.offered()[0][1]}
    assert client.post(f"{path}moves/", move).status_code == 200
