"""Registered players, and clients that call as them."""

from django.test import Client
from rest_framework.test import APIClient

from accounts.models import Player, Token

PASSWORD = "cedar and thyme"


def registered(name, **fields):
    return Player.objects.create_user(name.lower(), password=PASSWORD, name=name, **fields)


def browser_of(player):
    client = Client()
    client.force_login(player)
    return client


def program_of(player, **token):
    """A client of the API. With no player, it sends no token."""
    client = APIClient()
    client.default_format = "json"
    if player:
        client.credentials(HTTP_AUTHORIZATION=f"Bearer {Token.issue(player, **token)}")
    return client


def sign_up(client, username, **more):
    sent = {"username": username, "password1": PASSWORD, "password2": PASSWORD, **more}
    return client.post("/accounts/signup/", sent)


def sign_in(client, username, password=PASSWORD, **more):
    return client.post("/accounts/login/", {"login": username, "password": password, **more})
