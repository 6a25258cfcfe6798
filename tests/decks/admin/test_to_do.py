"""The studio's first page, and the lists that it leads to."""

import re
from datetime import timedelta
from html import unescape

from django.utils import timezone

from decks.audit.packs import audit_pack
from decks.supply.feedback import flag_card, give_thumb, record_plays
from decks.writing.undo import undo
from tests.decks.making import SIX, edited, fact, last_change, published


def tasks(client):
    page = client.get("/admin/").text.partition('id="to-do"')[2].partition("</section>")[0]
    return {title: unescape(url) for url, title in re.findall(r'href="(.*?)">(.*?)</a>', page)}


def test_each_task_leads_to_the_cards_that_it_counts(as_editor):
    assert tasks(as_editor) == {}
    published(SIX)
    byblos, wombat = fact("Byblos"), fact("wombat")
    flag_card("fact", byblos.pk, "wrong", 1, byblos.text)
    record_plays("fact", [(wombat.pk, "right", 0)] * 10)
    for player in range(3):
        give_thumb("fact", byblos, player, up=False)
    edited(byblos, check_by=timezone.localdate())
    edited(wombat, check_by=timezone.localdate() + timedelta(days=1))
    found = tasks(as_editor)
    assert "Flags from players (1)" in found
    expected = {"Disliked": byblos, "Due for checking": byblos, "Too easy": wombat}
    for title, card in expected.items():
        assert list(as_editor.get(found[f"Facts · {title} (1)"]).context["cl"].result_list) == [
            card
        ]
    assert as_editor.get(found["Facts · Français: Missing (6)"]).context["cl"].result_count == 6


def test_a_date_to_check_by_is_undone_like_any_edit(as_editor):
    published(SIX)
    edited(fact("Byblos"), check_by=timezone.localdate())
    undo(None, last_change())
    assert fact("Byblos").check_by is None


def test_the_audit_fails_a_fact_that_another_pack_contradicts(db):
    published(SIX)
    byblos = fact("Byblos")
    for answer, verdict in [(byblos.answer, "warning"), ("no_bull", "failed")]:
        pack = published(f"text,answer\n{byblos.text},{answer}\n", f"Says {answer}")
        [finding] = [f for f in audit_pack(pack).findings if f.title == "Copies in other packs"]
        assert finding.verdict == verdict
