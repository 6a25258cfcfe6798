"""Kinds of file that people have lying about. Each is read rightly, or refused with its cause."""

import datetime
import io
import json
import zipfile

import pytest

from decks.importing.read import read_file
from guards.refusals import Refusal
from tests.decks.importing.test_answers import BOTH, FALSE, TRUE, under
from tests.decks.importing.test_shapes import workbook
from tests.decks.making import as_xlsx, facts_in, imported, planned, understood, with_line_hidden

DARES = ["Bark like a seal", "Hum a lullaby backwards"]


def ods(*rows):
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("table", "text")
    )
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(
            "content.xml",
            f'<a {names}><table:table table:name="One">{"".join(rows)}</table:table></a>',
        )
    return packed.getvalue()


def ods_row(*cells, about=""):
    filled = "".join(
        f"<table:table-cell><text:p>{cell}</text:p></table:table-cell>" for cell in cells
    )
    padding = '<table:table-cell table:number-columns-repeated="16000"/>'
    return f"<table:table-row {about}>{filled}{padding}</table:table-row>"


FACT_FILES = {
    "answers on the next line": f"Round one:\n{TRUE}\nTrue\n{FALSE}\nFalse",
    "labels": f"Question 1: {TRUE}\nAnswer: True\n\nQuestion 2: {FALSE}\nAnswer: False",
    "markdown": f"# Quiz\n## Q1\n{TRUE}\n\n**Correct:** T\n\n## Q2\n{FALSE}\n\n**Correct:** F",
    "options": f"{TRUE}\nA) False\nB) True\nANSWER: B\n\n{FALSE}\nA) False\nB) True\nANSWER: A",
    "both offered": f"1. {TRUE} (true/false)\nAnswer: true\n2. {FALSE} (true/false)\nAnswer: false",
    "a title": f"Pub night\n\n{TRUE} - true\n{FALSE} - false",
    "a typed heading": f"Claim - Bullshit?\n{TRUE} - FALSE\n{FALSE} - TRUE",
    "a label on each line": f"{TRUE} - Fake: no\n{FALSE} - Fake: yes",
    "a chat": f"3/4/27, 9:15 - Teta: {TRUE} - true\n3/4/27, 9:16 - Rami B: {FALSE} - false",
    "no space after a number": f"1){TRUE} - true\n2){FALSE} - false",
    "anki": f"#separator:tab\n#html:true\n<p>{TRUE}</p>\t<b>True</b>\n{FALSE}&nbsp;\tFalse",
    "pairs": json.dumps([[TRUE, True], [FALSE, False]]),
    "lines in JSON": json.dumps([f"{TRUE} - true", f"{FALSE} - false"]),
    "yaml": f"facts:\n  - text: {TRUE}\n    answer: yes\n  - text: {FALSE}\n    answer: no",
    "ods": ods(
        ods_row("Claim", "Lie?"),
        ods_row(TRUE, "no"),
        ods_row(FALSE, "yes"),
        ods_row(about='table:number-rows-repeated="999999"'),
    ),
    "a numbered heading": f"No.,Statement,Bullshit?\n1,{TRUE},FALSE\n2,{FALSE},TRUE",
    "a heading of answers": f"Fact,Bullshit\n{TRUE},FALSE\n{FALSE},TRUE",
    "sections in a sheet": f"text,answer\nRound 1,\n{TRUE},true\nCities:,\n{FALSE},false",
    "levels on some scale": f"text,answer,level\n{TRUE},true,4\n{FALSE},false,1",
    "one column of a workbook": as_xlsx(One=[[f"{TRUE} - true"], [f"{FALSE} - false"]]),
}


@pytest.mark.parametrize("kind", FACT_FILES)
def test_facts_are_read(kind):
    assert facts_in(FACT_FILES[kind]) == BOTH


def test_two_truths_and_a_lie_are_three_facts():
    read = facts_in(f"Name,Truth 1,Lie,Truth 2\nLea,{TRUE},{FALSE},I keep bees")
    assert read == [*BOTH, ("I keep bees", "no_bull", "")]


@pytest.mark.parametrize(
    "content",
    [
        json.dumps({"dares": DARES}),
        f"- dare: {DARES[0]}\n- dare: {DARES[1]}",
        f"Gentle ones\n- {DARES[0]}\n\nBold dares\n- Hum a lullaby\n  backwards",
        f"type;what to do\nDare;{DARES[0]}\nTruth;{DARES[1]}",
    ],
    ids=range(4),
)
def test_dares_are_read_once_their_kind_is_told(content):
    assert understood(content).question
    assert [row.cells for row in understood(content, kind="social").rows] == [
        {"text": text, "kind": "social"} for text in DARES
    ]


def test_a_title_that_names_a_kind_gives_it_to_the_dares_below():
    rows = understood(f"Challenges:\n- {DARES[0]}\nSocial:\n- {DARES[1]}").rows
    assert [row.cells["kind"] for row in rows] == ["challenge", "social"]


def test_columns_may_be_fewer_than_the_files_and_a_first_row_that_is_no_card_is_its_heading():
    content = f"n,summary,secs,turns\n1,{DARES[0]},30,2\n2,{DARES[1]},,"
    rows = understood(content, kind="social", columns=["", "text", "timer"]).rows
    assert [(row.cells["text"], row.cells["timer"]) for row in rows] == [
        (DARES[0], 30),
        (DARES[1], None),
    ]


def test_truths_of_truth_or_dare_are_not_true_facts():
    assert (
        understood("type,question\nTruth,Who scares you?\nTruth,What bores you?").question.name
        == "game"
    )


def test_html_that_nothing_announces_is_asked_about():
    content = under("answer", "true", "false").replace("have", "<i>have</i>&nbsp;10<sup>3</sup>")
    assert understood(content).question.name == "html"
    assert facts_in(content, html="decode")[0][0] == "Figs have 10³ seeds"
    assert "<i>" in facts_in(content, html="keep")[0][0]
    assert facts_in(under("answer", "true", "false").replace("have", "& <3 R&D;"))


def test_our_own_exports_stay_literal():
    assert (
        facts_in(f"id,text,answer\nsahra-{'0' * 20},<b> is &lt;bold&gt;,true")[0][0]
        == "<b> is &lt;bold&gt;"
    )


def test_a_first_row_that_is_unlike_the_rest_is_asked_about_and_then_decides_the_answers():
    content = f"What the reader says aloud,Bullshit\n{TRUE}.,FALSE\n{FALSE}.,TRUE"
    assert understood(content).question.name == "heading"
    assert [answer for _text, answer, _note in facts_in(content, heading=1)] == [
        "no_bull",
        "bullshit",
    ]
    assert len(facts_in(content, heading=0)) == 3


def test_a_cell_that_ends_in_a_question_mark_is_never_an_answer():
    reading = understood(under("answer", "true", "false") + "Owls purr.,True?\nFact,Bullshit\n")
    assert [problem.line for problem in reading.problems] == [4, 5]


@pytest.mark.parametrize(
    ("stored", "number_format"),
    [
        (0.5, "# ?/?"),
        (1500, "0.0E+00"),
        (7, '[<10]0" few";0'),
        (datetime.date(1943, 11, 22), "[$-40C]d mmmm"),
    ],
)
def test_a_format_that_is_not_understood_is_asked_about_and_the_typed_cell_is_taken(
    stored, number_format
):
    content = workbook(("text", "answer", "note"), (TRUE, "true", stored), number_format)
    [problem] = understood(content).problems
    assert number_format in problem.cause
    assert facts_in(content, corrections={"2": {"2": "as shown"}})[0][2] == "as shown"
    assert facts_in(content, columns=["text", "answer"]) == BOTH[:1]


@pytest.mark.parametrize("column", ["note", "difficulty", "text_fr"])
def test_a_spreadsheets_error_is_reported_in_any_column(column):
    [problem] = understood(
        as_xlsx(One=[("text", "answer", column), (TRUE, "true", "#N/A")])
    ).problems
    assert "#N/A" in problem.cause


@pytest.mark.parametrize(
    "content",
    [
        with_line_hidden([(TRUE, "true"), (FALSE, "false")], 2),
        ods(ods_row(TRUE, "true"), ods_row(FALSE, "false", about='table:visibility="filter"')),
    ],
    ids=["xlsx", "ods"],
)
def test_a_hidden_row_is_skipped_and_named_unless_it_is_asked_for(content):
    reading = understood(content)
    assert [row.cells["text"] for row in reading.rows] == [TRUE]
    assert "skipped: 1 (line 2)" in reading.notices[0]
    assert len(understood(content, hidden_rows="read").rows) == 2


def test_a_filter_left_on_an_export_loses_no_translation_and_a_hidden_sheet_is_named():
    rows = [("id", "text", "answer", "text_fr"), (f"sahra-{'0' * 20}", TRUE, "true", "Vrai.")]
    reading = understood(with_line_hidden(rows, 2))
    assert reading.rows[0].cells["text_fr"] == "Vrai."
    assert reading.grid.notices == ["Hidden sheets are not read: Old."]


@pytest.mark.parametrize(
    "label", ["Dare: ", "Dare - ", "DARE 2:", "Gage\xa0: ", "Truth: ", "جرأة: "]
)
def test_a_label_is_no_part_of_a_typed_dare(label):
    content = f"{label}Hop on one leg.\nBattle 3: Name a fruit.\nMime this: a cat."
    cells = [row.cells for row in understood(content, kind="social").rows]
    assert [(each["text"], each["kind"]) for each in cells] == [
        ("Hop on one leg.", "social"),
        ("Name a fruit.", "battle"),
        ("Mime this: a cat.", "social"),
    ]


@pytest.mark.parametrize(
    "content",
    [
        "Fact: Owls are birds - True\nTitanic: it sank twice - False",
        "Question 1: Owls are birds - True\nMyth: Titanic: it sank twice - False",
        "Truth: Owls are birds\nLie: Titanic: it sank twice",
    ],
)
def test_a_label_is_no_part_of_a_typed_fact(content):
    assert facts_in(content) == [
        ("Owls are birds", "no_bull", ""),
        ("Titanic: it sank twice", "bullshit", ""),
    ]


@pytest.mark.parametrize(
    "content",
    [
        "Fact,Gap,Decoys\nOwls are birds.,birds,fish|tins|hats",
        "Fact,Answer,Blank,Decoy 1,Decoy 2,Decoy 3\nOwls are birds.,true,birds,fish,tins,hats",
        "النص,الجواب,الفراغ,الأجوبة المضلِّلة\nOwls are birds.,صح,birds,fish|tins|hats",
    ],
)
def test_a_sheet_for_bluff_gives_true_facts_with_their_decoys(db, content):
    [(_match, card)] = planned(content).added
    assert (card.answer, card.gap, card.decoys) == ("no_bull", "birds", ["fish", "tins", "hats"])


def test_a_gap_never_makes_a_stored_fact_true(db):
    imported("text,answer\nOwls are fish.,false")
    [refusal] = planned("text,gap,decoys\nOwls are fish.,fish,a|b|c").refusals()
    assert "Only a true fact" in refusal


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"::A:: {TRUE} {{TRUE}}".encode(), "Moodle"),
        (b"- text: &a Owls\n  answer: *a", "aliases"),
        (b"- text: Owls\n  answer: " + b"[" * 11 + b"]" * 11, "nested"),
        (b"- text: Kings: they ruled\n  answer: true", "YAML is broken at line 1"),
        (ods(ods_row("a", "b", about='table:number-rows-repeated="999999999"')), "20,000 rows"),
    ],
    ids=range(5),
)
def test_a_refusal_names_its_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        read_file(content)


@pytest.mark.parametrize(
    "content",
    ["question,A,B,correct\nWho won it?,Lea,Sam,B", "Who won it?\na) Lea\nb) Sam\nAnswer: b"],
)
def test_multiple_choice_is_named(db, content):
    assert planned(content).refusals() == [
        "These are multiple-choice questions. A fact here is either true or false."
    ]
