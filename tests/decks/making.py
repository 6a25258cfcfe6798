"""Small files, packs and people for the tests to work with."""

import csv
import io

import openpyxl
from django.apps import apps
from django.contrib.auth.models import Group

from accounts.models import Player
from decks.groups import create_groups
from decks.importing.plan.choices import Arrival, Choices
from decks.importing.plan.planning import Plan, plan_import, run_import
from decks.importing.questions import Told
from decks.importing.read import read_file
from decks.importing.understand import understand
from decks.models import Change, Fact, Pack, card_model
from decks.writing.cards import save_card
from decks.writing.cleaning import clean_text
from decks.writing.packs import save_pack

HEADER = ("text", "answer", "note")
FACTS = [
    ("A wombat's droppings are cubes.", "no_bull", ""),
    ("Byblos is in Tunisia.", "bullshit", "It is in Lebanon."),
    ("-273 degrees Celsius is close to absolute zero.", "no_bull", ""),
    ('"Déjà vu" means "never seen".', "bullshit", 'It means "already seen".'),
    ("Bananas, like grapes, are berries; strawberries are not.", "no_bull", ""),
    ("Salt & pepper are both minerals.", "bullshit", "Pepper is a fruit."),
]
DARES = (
    "kind,text,points,timer,tags,answers,decoys\n"
    "challenge,Hop on one leg while you count to ten.,2,20,standing|room,,\n"
    "social,Sing the chorus of a lullaby.,1,,,,\n"
    "battle,Name a fruit.,3,,,Fig|Plum,Leek|Kale|Onion\n"
)


def staff(name, group):
    if not Group.objects.filter(name=group).exists():  # A transactional test has emptied it.
        create_groups(apps.get_app_config("decks"), "default")
    user = Player.objects.create_user(name, password="a long password", is_staff=True)
    user.groups.add(Group.objects.get(name=group))
    return user


def as_csv(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def as_xlsx(**tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def with_line_hidden(rows, number):
    book = openpyxl.load_workbook(io.BytesIO(as_xlsx(One=rows, Old=[["x"]])))
    book["One"].row_dimensions[number].hidden, book["Old"].sheet_state = True, "hidden"
    book.save(out := io.BytesIO())
    return out.getvalue()


SIX = as_csv([HEADER, *FACTS])


def numbered_facts(count, start=0):
    rows = [
        (f"Statement number {n}.", ["true", "false"][n % 2], f"topic {n // 2 % 3}")
        for n in range(start, start + count)
    ]
    return as_csv([("text", "answer", "topic"), *rows])


def grid_of(content):
    return read_file(content.encode() if isinstance(content, str) else content)


def planned(content, pack="Quiz", **choices):
    return plan_import(grid_of(content), Choices(pack, **choices))


def imported(content, pack="Quiz", **choices):
    plan = run_import(grid_of(content), Choices(pack, **choices), "a file", Plan.refuse_if_need_be)
    return Pack.everything.get(pk=plan.pack.pk)


def understood(content, **told):
    """As far as a file can be taken without a database."""
    return understand(grid_of(content), Told(**told), Pack(name="Quiz"))


def own_pack(owner, name="Ours", kind="fact", **values):
    return save_pack(owner, Pack(owner=owner), {"name": name, "kind": kind, **values})


def written(pack, user=None, translations=None, **values):
    return save_card(user, card_model(pack.kind)(pack=pack), values, translations)[0]


def edited(card, user=None, translations=None, **values):
    return save_card(user, card, values, translations)[0]


def published(content, pack="Quiz"):
    return imported(content, pack, arrival=Arrival.PUBLISH)


def facts_in(content, **told):
    reading = understood(content, **told)
    assert (reading.question, reading.problems) == (None, [])
    cells = (row.cells for row in reading.rows)
    return [(clean_text(c["text"]), c["answer"], clean_text(c.get("note", ""))) for c in cells]


def fact(words):
    return Fact.objects.get(text__contains=words)


def last_change():
    return Change.objects.latest("pk")


def form_data(page):
    """What a browser would post from an untouched admin form."""
    values = {field.html_name: field.value() for field in page.context["adminform"].form}
    return {
        name: value for name, value in values.items() if value is not None and value is not False
    }
