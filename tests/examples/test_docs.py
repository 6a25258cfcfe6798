"""The examples in the API's two pages run as given. Only the port is changed."""

import os
import re
import subprocess
import sys
from pathlib import Path

from games.tables.act import ROUTES
from games.tables.commands import SENDABLE
from tests.server import ROOT

PLAYING = (ROOT / "docs" / "api.md").read_text()
EDITING = (ROOT / "docs" / "api-editing.md").read_text()
ENVIRONMENT = {
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    "no_proxy": "*",
}
# So that a refusal stops the script, and says why.
STRICTLY = """
set -eo pipefail
curl() {
  reply=$(command curl --fail-with-body "$@") || { echo "$reply" >&2; return 1; }
  echo "$reply"
}
"""


def examples(page, server):
    page = page.replace("localhost:8000", f"localhost:{server.port}")
    return re.findall(r"(?ms)^```\w+\n(.*?)^```", page)


def run(script, folder):
    command = ["bash", "-c", STRICTLY + script]
    done = subprocess.run(command, cwd=folder, env=ENVIRONMENT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    return done.stdout.strip().splitlines()


def test_a_move_is_made_and_told_and_a_quiz_night_gives_its_results(server, tmp_path):
    first_move, chat_bot, quiz_night = examples(PLAYING, server)
    said = run(f'{first_move}\necho "$TOKEN" "$CODE" > kept\n{quiz_night}', tmp_path)
    token, code = (tmp_path / "kept").read_text().split()
    assert said[0] == code
    assert '"type":"deck_chosen"' in said[2]
    assert "Cedars" in said[-1]

    environment = ENVIRONMENT | {"TOKEN": token, "CODE": code}
    command = [sys.executable, "-c", chat_bot]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as bot:
        try:
            assert bot.stdout.readline() == "Robin goes first.\n"
        finally:
            bot.kill()


def test_a_pack_is_filled_and_brought_to_a_table(server, tmp_path):
    [script] = examples(EDITING, server)
    listed, imported, table = run(script, tmp_path)
    assert '"added":1' in listed
    assert '"added":2' in imported
    assert '"own_cards":{"count":3' in table


def test_every_command_is_named_with_its_type_on_the_socket():
    commands, socket = PLAYING.partition("### Commands")[2].split("## The socket")
    assert [route for route in ROUTES if f"`{route}`" not in commands] == []
    routes = {name: kind.route for name, kind in SENDABLE.items() if kind.route}
    odd = [name for name, route in routes.items() if route != name.replace("_", "-")]
    assert [name for name in odd if f"`{name}`" not in socket] == []
