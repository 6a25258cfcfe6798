from django.contrib.auth.models import Permission

from decks.models import Fact
from tests.decks.audit.making import pack_of, sound_facts, with_a_tell
from tests.decks.making import DARES, published


def page_of(client, pack):
    return client.get(f"/admin/decks/pack/{pack.pk}/change/").text


def test_a_packs_page_shows_the_findings_and_links_to_the_cards(as_editor):
    pack = pack_of(with_a_tell(sound_facts()))
    bare = Fact.objects.create(pack=pack, text="<b>Cedars</b> are ferns.", answer="bullshit")
    page = page_of(as_editor, pack)
    assert 'Tells <span class="badge failed">' in page
    assert "“apparently”: 0 true, 54 false" in page
    assert f'/fact/{bare.pk}/change/"><bdi>&lt;b&gt;Cedars' in page


def test_a_betshil_packs_page_shows_its_own_findings(as_editor):
    assert "Battles with too few answers or decoys: 1." in page_of(as_editor, published(DARES))


def test_the_findings_are_hidden_from_staff_who_may_not_read_facts(as_editor, editor):
    editor.groups.clear()
    editor.user_permissions.add(Permission.objects.get(codename="view_pack"))
    page = page_of(as_editor, pack_of(sound_facts(["art"])))
    assert "Ready to play" in page
    assert 'id="audit"' not in page
