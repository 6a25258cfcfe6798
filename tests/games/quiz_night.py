"""A quiz night, set up as the button on a pack's page does it."""

from random import Random

from accounts.models import Player
from decks.models import Fact, Pack
from decks.writing.cards import save_card
from games import clock
from games.storage.people import Person
from games.tables import lobby, play, quiz, seating, starting
from games.tables.act import open_table
from tests.accounts.people import registered
from tests.games.party import Party

FACTS = [
    (
        "Karim proposed to Maya on a broken-down ski lift.",
        "no_bull",
        "They were there for two hours.",
    ),
    ("The groom has read every book that he owns.", "bullshit", "Most are still wrapped."),
    ("Their first date was a driving lesson.", "no_bull", ""),
]
IN_ARABIC = [
    {"text": "طلب كريم يد مايا على مصعد تزلّج معطّل.", "note": "وبقيا هناك ساعتين."},
    {"text": "قرأ العريس كل كتاب يملكه.", "note": "معظمها ما زال في غلافه."},
    {"text": "كان موعدهما الأول درسًا في القيادة.", "note": ""},
]
TEXTS = [text for text, _answer, _note in FACTS]
OTHER = {"no_bull": "bullshit", "bullshit": "no_bull"}


def wedding_pack(owner=None, name="Maya and Karim"):
    owner = owner or registered("Rami")
    pack = Pack.everything.create(owner=owner, name=name, kind="fact")
    for (text, answer, note), arabic in zip(FACTS, IN_ARABIC, strict=True):
        save_card(
            owner, Fact(pack=pack), {"text": text, "answer": answer, "note": note}, {"ar": arabic}
        )
    return pack


class QuizParty(Party):
    def __init__(self, guests=3, teams=(), pack=None):
        self.pack, self.now = pack or wedding_pack(), clock.now()
        self.host = Person.of(self.pack.owner, "en")
        self.players, self.people = [self.pack.owner], [self.host]
        choice = quiz.choice_for(self.pack.pk)
        self.code = open_table(self.host, choice, self.now, *quiz.FIRST_STEPS).code
        self.do(self.host, lobby.Settings(teams=list(teams)))
        for name in [f"Guest {n}" for n in range(guests)] if isinstance(guests, int) else guests:
            self.welcome(name)

    def welcome(self, name, team=None):
        self.players.append(Player.new_guest(name))
        self.people.append(Person.of(self.players[-1], "en"))
        self.do(self.people[-1], seating.Join(team=team))
        return self.people[-1]

    def start(self):
        self.do(self.host, starting.Start())
        return self

    def call(self, seat, right, bet=0):
        match = self.table.match
        answer = match.cards[match.state.fact].answer
        return self.move(
            seat, {"type": "call", "call": answer if right else OTHER[answer], "bet": bet}
        )

    def all_call(self, but=()):
        table = self.table
        chance, state = Random(table.prompt), table.match.state
        for seat in table.match.views.waiting:
            if seat not in but:
                self.call(seat, chance.random() < 0.6, chance.randint(0, min(3, state.cards[seat])))
        return self

    def go_on(self, times=1):
        for _ in range(times):
            self.do(self.host, play.Skip())
        return self

    def play_to_the_end(self):
        while self.table.running:
            self.all_call().go_on()
        return self
