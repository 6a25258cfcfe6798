"""What an install says through its API and its commands, and what a later release has lost."""

import csv
import io
import json

import httpx

STAFF = ("editor", "author", "judge", "clerk")
EDITORS_PACKS = ("Pub night", "Pub dares")
IN_TURN = """
import contextlib, io
from django.core.management import execute_from_command_line
for command in {commands}:
    with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")) as printed:
        execute_from_command_line(["manage.py", *command])
    printed.flush()
    print(printed.buffer.getvalue().hex())
"""
# What a table that waits for its host must still say. Its clock and presence may differ.
OF_A_QUIZ = ("status", "prompt", "options", "packs", "teams", "clean", "view", "events", "evening")


class Api:
    def __init__(self, server, token):
        headers = {"Authorization": f"Bearer {token}"}
        self.http = httpx.Client(
            base_url=f"{server.url}/api/v1/", headers=headers, trust_env=False, timeout=60
        )

    def send(self, method, path, body=None):
        reply = self.http.request(method, path, json=body)
        assert reply.is_success, f"{path}: {reply.text}"
        return reply.json() if reply.content else None

    def get(self, path):
        """A list comes whole, without its pages."""
        page = self.send("GET", path)
        if "results" not in page or "next" not in page:
            return page
        return page["results"] + (self.get(page["next"]) if page["next"] else [])


def manage_all(server, commands):
    """What each command prints, as bytes. They share one process, since each start is slow."""
    printed = server.manage("shell", "-v0", "-c", IN_TURN.format(commands=json.dumps(commands)))
    return [bytes.fromhex(line) for line in printed.splitlines()]


def export_files(server, wanted):
    commands = [["export_cards", "--pack", pack, "--format", form] for pack, form in wanted]
    return manage_all(server, commands)


def exports(server, wanted):
    """The cards of each (pack, format)."""
    return [
        json.loads(file) if form == "json" else list(csv.DictReader(io.StringIO(file.decode())))
        for (_pack, form), file in zip(wanted, export_files(server, wanted), strict=True)
    ]


def steps_of(change):
    """Cards of six are no longer stored. The exports show that their layout is kept."""
    return {
        f"{step['model']} {step['id']}": step
        | {"differences": {row["field"]: row for row in step["differences"]}}
        for step in change["steps"]
        if step["model"] != "bullshitcard"
    }


def answers_of(server, left, release):
    """All that `release` could be asked, by who asked what."""
    apis = {name: Api(server, token) for name, token in left["tokens"].items()}
    asked = {"rami": ["me/", "me/tokens/", "matches/"], "lea": [], "editor": list(left["edited"])}
    for match in left["finished"].values():
        for name in ("rami", "lea"):
            asked[name] += [f"matches/{match}/{part}" for part in ("", "events/", "replay/")]
    if release >= 2:
        private = f"packs/{left['private_pack']}/"
        asked["rami"] += [f"daily/{left['today']}/", private, f"{private}cards/"]
        asked["lea"] += [private, *(f"leaderboards/{game}/" for game in left["finished"])]
        asked["editor"] += ["flags/", *(f"changes/{change}/" for change in left["changes"])]
    if release >= 3:
        quiz, evening = f"matches/{left['quiz_match']}/", f"evenings/{left['evening']}/"
        asked["rami"] += [f"packs/{left['ordered_pack']}/cards/", quiz, f"{quiz}replay/", evening]
        asked["lea"] += [f"clubs/{left['club']}/", "evenings/"]
        asked["clerk"] = [f"{evening}?{left['recap'].partition('?')[2]}"]
    answers = {f"{name} {path}": apis[name].get(path) for name in asked for path in asked[name]}
    if release >= 3:
        table = apis["rami"].get(f"tables/{left['quiz']}/")
        answers["quiz"] = {field: table[field] for field in OF_A_QUIZ}
        answers["quiz seats"] = [(s["name"], s["team"], s["watching"]) for s in table["seats"]]
        answers["quiz results"] = apis["rami"].http.get(f"{quiz}results/csv/").text
        recap = answers[f"rami {evening}"]
        recap["link"] = recap["link"].removeprefix(server.url)
    for change in (answer for answer in answers.values() if "steps" in answer):
        change["steps"] = steps_of(change)
    # An upgrade corrects a starter card's translations unless an editor has touched those too.
    for path in left["edited"]:
        for wording in answers[f"editor {path}"].get("translations", {}).values():
            del wording["text"]
    stats = apis["rami"].get(f"players/{answers['rami me/']['id']}/stats/")
    answers["stats"] = stats | {"games": {game["game"]: game for game in stats["games"]}}
    for name in STAFF:
        for path in ("facts/", "betshil-cards/"):
            replies = apis[name].http.get(path), apis[name].http.post(path, json={})
            answers[f"the rights of {name} in {path}"] = [reply.status_code for reply in replies]
    wanted = [(EDITORS_PACKS[0], "csv"), *((pack, "json") for pack in EDITORS_PACKS)]
    return answers | dict(zip(wanted, exports(server, wanted), strict=True))


def losses(old, new, excused, where=""):
    """An object may gain fields. Any other difference is a loss, but in the `excused` fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        if "times_called" in new and "times_called" not in old:  # It took over the old count.
            new = new | {"times_dealt": new["times_called"]}
        for key in old.keys() - excused:
            yield from losses(old[key], new.get(key, "(nothing)"), excused, f"{where} {key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for number, pair in enumerate(zip(old, new, strict=True)):
            yield from losses(*pair, excused, f"{where} {number}")
    elif old != new:
        yield f"{where} was {old!r:.200}, and is {new!r:.200}"
