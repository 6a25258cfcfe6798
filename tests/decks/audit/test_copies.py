import pytest
from django.db import connection

from decks.audit.findings import Verdict
from decks.audit.packs import in_use
from decks.audit.repetition import check_copies
from decks.models import Fact, Pack, runs

pytestmark = pytest.mark.django_db


def pack_with(name, numbers, **fields):
    pack = Pack.objects.create(name=name, kind="fact")
    fields = {"pack": pack, "answer": "no_bull"} | fields
    Fact.objects.bulk_create(Fact(text=f"Fact {n}.", text_key=n, **fields) for n in numbers)
    return pack


def test_copies_are_counted_across_several_queries(monkeypatch):
    monkeypatch.setattr(runs, "VALUES_PER_QUERY", 2)
    ours = pack_with("Ours", [5, 4, 3, 2, 1, 6, 6, 7])
    pack_with("Alike", [1, 2, 3, 5, 8, 8])
    pack_with("Opposed", [4], answer="bullshit")
    pack_with("Retired", [7], status="retired")
    found = check_copies(ours, in_use(ours))
    assert found.verdict == Verdict.FAILED
    assert found.summary == "Also in another pack: 5. With the opposite answer: 1."
    assert [example.cards[0].text_key for example in found.examples] == list("45321")


if connection.vendor == "postgresql":

    def rows_read():
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables "
                "WHERE relname = 'decks_fact'"
            )
            return cursor.fetchone()[0]

    def test_copies_are_found_in_a_few_passes_while_the_planner_believes_the_table_empty():
        pack_with("Gone", range(200)).delete()
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE decks_fact, decks_pack")
        ours, before = pack_with("Ours", range(100)), rows_read()
        pack_with("Theirs", range(90, 190))
        assert check_copies(ours, in_use(ours)).summary.startswith("Also in another pack: 10.")
        assert rows_read() - before <= 5 * Fact.objects.count()
