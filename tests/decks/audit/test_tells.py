import pytest

from decks.audit import tells
from tests.decks.audit.making import finding, pack_of, remarks, sound_facts, with_a_tell


def test_a_planted_tell_fails_and_is_named_first():
    found = finding(pack_of(with_a_tell(sound_facts())), "Tells")
    assert (found.verdict, remarks(found)[0]) == ("failed", "“apparently”: 0 true, 54 false")


def test_a_small_pack_is_not_scored():
    assert finding(pack_of(with_a_tell(sound_facts()[:30])), "Tells").verdict == "skipped"


@pytest.mark.parametrize(
    ("score", "verdict"), [(0.58, "passed"), (0.62, "warning"), (0.7, "failed")]
)
def test_a_score_that_luck_could_explain_is_only_a_warning(monkeypatch, score, verdict):
    monkeypatch.setattr(tells, "cross_validated_score", lambda claims: score)
    assert finding(pack_of(sound_facts(["art"])), "Tells").verdict == verdict
