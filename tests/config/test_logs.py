import logging

import pytest
from django.conf import settings

from config.logs import DiscreetFormatter


def logged(text):
    return DiscreetFormatter().format(logging.makeLogRecord({"msg": text}))


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("Internal Server Error: /setup/{}/", "d1x2k3-0f9e8d7c6b5a43210f9e8d7c6b5a4321"),
        ("Authorization: Bearer {}", "anything"),
        ("Cannot reach redis://{}@localhost:6379", "sahra:hunter2"),
        ("Service Unavailable: /api/v1/tables/{}/moves/", "KQ7M2XCD"),
        ("Internal Server Error: /t/{}/", "KQ7M2XCD"),
        ("The key is {}", settings.SECRET_KEY),
    ],
    ids=["link", "token", "password", "api code", "page code", "key"],
)
def test_a_secret_is_hidden(line, secret):
    assert logged(line.format(secret)).endswith(line.format("[hidden]"))


def test_a_traceback_keeps_its_files_and_names():
    line = 'File "/app/games/tables/act.py", line 75, in remove_guests_who_never_played_a_game'
    assert logged(line).endswith(line)
