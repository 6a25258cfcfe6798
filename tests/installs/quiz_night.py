"""What release 3 added, left in an install through its API: a club's quiz nights, in teams."""

import httpx

from tests.installs.answers import Api

FACTS = ["Jiddo met a king.", "Teta flew a plane.", "Rami was early once."]
GUESTS = ("lea", "sam", "judge")
CALLS = ("no_bull", "bullshit", "no_bull")


class Quiz:
    def __init__(self, server, tokens, code=None):
        self.host, self.code = Api(server, tokens["rami"]), code
        self.guests = [Api(server, tokens[name]) for name in GUESTS]

    def do(self, route, who=None, **body):
        return (who or self.host).send("POST", f"tables/{self.code}/{route}/", body)

    def call(self, guest, call="no_bull"):
        table = guest.get(f"tables/{self.code}/")
        if any(move["type"] == "call" for move in table["moves"]):
            move = {"type": "call", "call": call, "bet": 1}
            self.do("moves", guest, prompt=table["prompt"], move=move)

    def play_to_the_end(self):
        """Returns the table, and the facts that were asked."""
        table, asked = self.do("resume"), []
        while table["status"] == "playing":
            if fact := table["view"]["fact"]:
                asked.append(fact["text"])
                for guest, call in zip(self.guests, CALLS, strict=True):
                    self.call(guest, call)
            table = self.do("skip")
        return table, asked


def ordered_pack(owner):
    """Its last card is moved to the front."""
    pack = owner.send("POST", "packs/", {"name": "In order", "game": "bullshit"})["id"]
    cards = f"packs/{pack}/cards/"
    owner.send("POST", cards, [{"text": t, "answer": "no_bull"} for t in [*FACTS[1:], FACTS[0]]])
    owner.send("POST", f"{cards}{owner.get(cards)[-1]['id']}/move/", {"to": 1})
    return pack


def hold(server, tokens):
    """One evening is over and shared. The next is left halfway through its first fact."""
    quiz = Quiz(server, tokens)
    pack, options = ordered_pack(quiz.host), {"host_paced": True, "in_order": True}
    choice = {"game": "blitz", "packs": [pack], "options": options}
    quiz.code = quiz.host.send("POST", "tables/", choice)["code"]
    quiz.do("pick-player", seat=0, playing=False)
    quiz.do("settings", clean=True, teams=["Cedars", "Olives"])
    for guest in quiz.guests:
        quiz.do("join", guest)
    club = quiz.do("club", name="The Friday lot")["club"]
    quiz.do("start")
    table, _asked = quiz.play_to_the_end()
    quiz.do("end-evening")
    link = quiz.host.send("POST", f"evenings/{table['evening']}/share/")["link"]
    quiz.do("next")
    quiz.do("start")
    quiz.call(quiz.guests[0])
    return {
        "ordered_pack": pack,
        "quiz": quiz.code,
        "quiz_match": table["match"],
        "evening": table["evening"],
        "club": club,
        "recap": link.removeprefix(server.url),
    }


def carry_on(server, left):
    recap = httpx.get(server.url + left["recap"], trust_env=False)
    assert "lea" in recap.raise_for_status().text
    quiz = Quiz(server, left["tokens"], left["quiz"])
    table, asked = quiz.play_to_the_end()
    assert asked == FACTS
    assert [team["place"] for team in table["view"]["teams"]] == [1, 2]
    quiz.do("end-evening")
    club = quiz.host.get(f"clubs/{left['club']}/")
    assert sorted(club["evenings"]) == [left["evening"], table["evening"]]
    assert {row["name"]: row["evenings_won"] for row in club["season"]}["lea"] == 2
