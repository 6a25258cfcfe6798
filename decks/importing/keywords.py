"""The words that people use for columns and values, in English, French and Arabic."""

import re
from functools import lru_cache

from decks.importing.grid import Line
from decks.text import bare, normalise
from decks.vocabulary import Answer, Colour, DareKind, Difficulty, Status

LONGEST_KEYWORD = 60
# Not `-` before a digit, nor `.` or `/` between digits: -1 and 1.0 are not the number 1 or 10.
NUMBER_LIKE = re.compile(r"[-+]?[\d.,/]+")


def keys(words: str) -> frozenset[str]:
    return frozenset(map(key_of, words.split(",")))


def lookup(spellings: dict[str, str]) -> dict[str, str]:
    return {
        key_of(word): str(meaning)
        for meaning, words in spellings.items()
        for word in [meaning, *words.split(",")]
        if word.strip()
    }


def key_of(cell: str) -> str:
    return "" if len(cell) > LONGEST_KEYWORD else short_key_of(cell)


@lru_cache(maxsize=4096)
def short_key_of(cell: str) -> str:
    plain = normalise(cell.replace("\ufe0f", ""))
    if NUMBER_LIKE.fullmatch(plain):
        return re.sub(r"[.,]0+$", "", plain)
    return bare(cell) or plain


COLUMNS = lookup(
    {
        "text": "fact, facts, question, questions, statement, claim, card text, fact text, "
        "question text, prompt, dare, dares, gages, texte, fait, affirmation, énoncé, gage, "
        "نص, النص, سؤال, السؤال, معلومة, المعلومة, عبارة, العبارة, حقيقة, الحقيقة",
        "answer": "correct answer, true or false, true/false, t/f, is true, verdict, truth, "
        "bullshit or no bull, réponse, bonne réponse, vrai ou faux, vrai/faux, v/f, "
        "جواب, الجواب, إجابة, الإجابة, الإجابة الصحيحة, صح أم خطأ, صح أو خطأ",
        "note": "notes, explanation, correction, true version, explication, remarque, "
        "ملاحظة, الملاحظة, ملاحظات, شرح, الشرح, تصحيح, التصحيح, تفسير, التفسير, توضيح",
        "topic": "category, subject, theme, sujet, catégorie, موضوع, الموضوع, فئة, الفئة, التصنيف",
        "difficulty": "level, difficulté, niveau, صعوبة, الصعوبة, مستوى, المستوى",
        "language": "lang, langue, لغة, اللغة",
        "source": "sources, reference, مصدر, المصدر, المرجع",
        "kind": "type, card type, genre, sorte, نوع, النوع",
        "points": "point, pts, score, نقاط, النقاط",
        "timer": "time, seconds, time limit, minuteur, chrono, durée, temps, secondes, "
        "مؤقت, المؤقت, الوقت, المدة",
        "tags": "needs, tag, besoins, étiquettes, وسوم, الوسوم, المتطلبات",
        "answers": "right answers, correct answers, réponses, bonnes réponses, "
        "أجوبة, الأجوبة, إجابات, الإجابات, الإجابات الصحيحة",
        "decoys": "decoy, wrong answers, leurre, leurres, pièges, mauvaises réponses, "
        "الإجابات الخاطئة, إجابات خاطئة, التمويه, الأجوبة المضللة",
        "children": "for children, kids, for kids, enfants, pour enfants, للأطفال, أطفال",
        "adults": "for adults, adultes, pour adultes, للكبار",
        "gap": "blank, trou, الفراغ",
        "outdated": "",
        "note_outdated": "",
        "fingerprint": "",
        "status": "statut, الحالة",
        "id": "",
        "pack": "",
        "pack_description": "",
        "card_number": "",
        "deck": "",
        "face": "",
    }
)
# Taken only when no column has one of the names above.
VAGUE_COLUMNS = lookup(
    {
        "text": "card, carte, description, بطاقة, البطاقة",
        "note": "comment, comments, detail, details, why, commentaire, détail, pourquoi, تعليق",
    }
)

# These name the answer, whatever the heading asks.
VERDICTS = lookup(
    {
        Answer.NO_BULL: "nb, no bullshit, not bullshit, no bull (true), fact, "
        "real, truth, vérité, réalité, info, حقيقة",
        Answer.BULLSHIT: "bs, bullsh*t, bull, bullshit (false), fiction, fake, "
        "myth, lie, mythe, mensonge, intox, تفنيص, خيال, خرافة, كذب, كذبة",
    }
)
# The rest are read as if the heading asked “is it true?”, and `answers` sees whether it does.
JUDGEMENTS = lookup({Answer.NO_BULL: "correct, right", Answer.BULLSHIT: "incorrect, wrong"})
TRUE_OR_FALSE = JUDGEMENTS | lookup(
    {
        Answer.NO_BULL: "true, t, vrai, vraie, v, صح, صحيح, صحيحة, صواب",
        Answer.BULLSHIT: "false, f, faux, fausse, خطأ, خاطئ, خاطئة, غلط",
    }
)
AGREEMENTS = lookup(
    {
        Answer.NO_BULL: "yes, y, 1, ✓, ✔, ✅, oui, نعم, ١",
        Answer.BULLSHIT: "no, n, 0, ✗, ✘, ❌, non, لا, ٠",
    }
)
# `lookup` gives each meaning as a word too, and those two are verdicts.
for family in (JUDGEMENTS, TRUE_OR_FALSE, AGREEMENTS):
    del family["nobull"], family["bullshit"]
FAMILIES = (VERDICTS, TRUE_OR_FALSE, AGREEMENTS)
ANSWER_WORDS = TRUE_OR_FALSE | VERDICTS
ANSWERS = AGREEMENTS | ANSWER_WORDS
YES_OR_NO = lookup(
    {
        "yes": "y, true, 1, x, ✓, ✔, ✅, oui, vrai, نعم",
        "no": "n, false, 0, ✗, ✘, ❌, non, faux, لا",
    }
)
KINDS = lookup(
    {
        DareKind.CHALLENGE: "challenges, défi, تحدي, تحد",
        DareKind.SOCIAL: "sociale, اجتماعي, اجتماعية",
        DareKind.BATTLE: "battles, bataille, duel, معركة, مواجهة",
    }
)
TRUTH_OR_DARE = keys("truth, dare, vérité, action, gage, صراحة, جرأة")
ALL_OPTIONS = keys("options, choices, choix, propositions, خيارات, الخيارات, الاختيارات")
DIFFICULTIES = lookup(
    {
        Difficulty.OBVIOUS: "easy, évident, facile, سهل, سهلة, واضح, بديهي",
        Difficulty.REASONED: "can be reasoned out, medium, raisonné, moyen, moyenne, متوسط, متوسطة",
        Difficulty.GUESS: "pure guess, hard, difficult, hasard, difficile, صعب, صعبة, تخمين",
    }
)
STATUSES = lookup(
    {
        Status.DRAFT: "brouillon, مسودة",
        Status.IN_REVIEW: "review, en relecture, قيد المراجعة",
        Status.PUBLISHED: "publié, publiée, منشور, منشورة",
        Status.RETIRED: "retiré, retirée, مسحوب, مسحوبة",
    }
)
COLOURS = lookup({Colour.RED: "rouge, أحمر", Colour.BLUE: "bleu, أزرق", Colour.GREEN: "vert, أخضر"})
NEED_WORDS = lookup(
    {
        "room": "one room, pièce, salle, غرفة",
        "standing": "standing up, debout, وقوف",
        "props": "prop, accessoires, أدوات",
        "phone": "phone call, téléphone, هاتف",
    }
)
LANGUAGES = lookup(
    {
        "en": "english, anglais, الإنجليزية",
        "fr": "french, français, الفرنسية",
        "ar": "arabic, arabe, العربية, عربي",
    }
)


def column_named(cell: str, names: dict[str, str] = COLUMNS) -> str | None:
    """A hint in brackets, as in “Timer (seconds)”, is not part of the name."""
    return names.get(key_of(cell)) or names.get(key_of(cell.partition("(")[0]))


def names_of(heading: str) -> set[str]:
    name = column_named(heading) or column_named(heading, VAGUE_COLUMNS)
    return {name} if name else set()


def named_columns(line: Line) -> set[str]:
    return {name for cell in line.filled() for name in names_of(cell)}


def as_language(cell: str) -> str:
    return LANGUAGES.get(key_of(cell), cell.lower().replace("_", "-"))


def is_answer(cell: str) -> bool:
    """A cell that ends in a question mark never is."""
    return key_of(cell) in ANSWERS and not cell.endswith(("?", "؟"))


def tells(cell: str) -> bool:
    """Whether it is a fact's answer or a dare's kind, which only a card has."""
    return is_answer(cell) or key_of(cell) in KINDS


def looks_like_cards(line: Line) -> bool:
    return len(line.filled()) > 1 and (
        any(map(tells, line.filled())) or len(named_columns(line)) > 1
    )
