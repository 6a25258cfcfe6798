from accounts.models import Player, Token
from tests.accounts.people import PASSWORD, program_of, registered


def test_a_program_edits_its_profile_but_cannot_stop_being_a_guest():
    client = program_of(Player.new_guest("Rami"))
    me = client.patch("/api/v1/me/", {"name": "Ramy", "colour": 2, "is_guest": False}).json()
    assert (me["name"], me["colour"], me["is_guest"]) == ("Ramy", 2, True)
    assert "colour" in client.patch("/api/v1/me/", {"colour": 99}).json()["detail"]


def test_a_guest_registers_and_stays_the_same_player():
    guest = Player.new_guest("Rami")
    client, chosen = program_of(guest), {"username": "rami", "password": PASSWORD}
    weak = client.post("/api/v1/players/", chosen | {"password": "password"})
    assert "too common" in weak.json()["detail"]
    player = client.post("/api/v1/players/", chosen).json()["player"]
    assert (player["id"], player["is_guest"]) == (guest.pk, False)


def test_a_read_only_token_looks_but_changes_nothing():
    client = program_of(registered("Rami"), read_only=True)
    assert client.get("/api/v1/me/").status_code == 200
    refusal = client.post("/api/v1/me/tokens/", {"name": "A full one"})
    assert refusal.json() == {"code": "forbidden", "detail": "This token is read-only."}


def test_a_program_makes_lists_and_revokes_tokens():
    client = program_of(registered("Rami"))
    made = client.post("/api/v1/me/tokens/", {"name": "Viewer", "read_only": True}).json()
    [listed] = client.get("/api/v1/me/tokens/?read_only=true").json()["results"]
    assert made == listed | {"token": made["token"]}
    client.delete(f"/api/v1/me/tokens/{made['id']}/")
    assert Token.find(made["token"]) is None


def test_a_program_changes_a_password_that_it_knows():
    client, new = program_of(registered("Rami")), {"new_password": "mint and sumac"}
    assert client.post("/api/v1/me/password/", new | {"password": "wrong"}).status_code == 400
    assert client.post("/api/v1/me/password/", new | {"password": PASSWORD}).status_code == 204
    assert Player.objects.get().check_password("mint and sumac")
