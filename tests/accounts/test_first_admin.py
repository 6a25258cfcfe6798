import pytest

from accounts.first_admin import setup_path
from accounts.models import Player

pytestmark = pytest.mark.django_db
CHOSEN = {"username": "host", "password1": "cedar and thyme", "password2": "cedar and thyme"}


def test_the_link_creates_an_administrator_and_signs_them_in(client):
    assert "Create the administrator" in client.get(setup_path()).text
    page = client.post(setup_path(), CHOSEN, follow=True)
    assert page.request["PATH_INFO"] == "/admin/"
    assert Player.objects.get(is_superuser=True).check_password("cedar and thyme")
    assert setup_path() is None


def test_a_used_link_stays_dead_even_with_no_administrator_left(client):
    link = setup_path()
    client.post(link, CHOSEN)
    assert client.get(link).status_code == 404
    Player.objects.all().delete()
    assert setup_path() != link
    assert client.get(link).status_code == 404


def test_the_link_dies_when_an_administrator_is_made_another_way(client):
    link = setup_path()
    Player.objects.create_superuser("other")
    assert client.post(link, CHOSEN).status_code == 404


def test_a_wrong_link_or_a_weak_password_creates_nobody(client):
    link = setup_path()
    assert client.post(link[:-2] + "/", CHOSEN).status_code == 404
    assert (
        "too common"
        in client.post(link, CHOSEN | {"password1": "password", "password2": "password"}).text
    )
    assert not Player.objects.filter(is_active=True).exists()
