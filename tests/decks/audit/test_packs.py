from decks.audit import audit_pack
from decks.models import Fact
from tests.decks.audit.making import finding, pack_of, sound_facts


def test_a_large_pack_is_sampled_the_same_way_each_time_and_says_so():
    pack = pack_of(sound_facts())
    audit = audit_pack(pack, sample_size=100)
    assert "all 216 entries. Wording was compared in a sample of 100" in audit.scope
    assert audit == audit_pack(pack, sample_size=100)


def test_counts_cover_what_the_sample_leaves_out():
    pack = pack_of(sound_facts())
    Fact.objects.update(note="")
    assert finding(pack, "Notes", sample_size=10).summary.endswith(": 108.")


def test_an_empty_pack_has_no_findings():
    assert audit_pack(pack_of([])).findings == []
