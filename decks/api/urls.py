from django.urls import path
from rest_framework.routers import SimpleRouter

from decks.api import cards, changes, flags, pack_cards, pack_files, pack_work, packs, sharing
from decks.api.base import PackRoute

router = SimpleRouter(use_regex_path=False)
router.register("facts", cards.Facts)
router.register("betshil-cards", cards.Dares, basename="betshilcard")

OF_A_PACK: dict[str, type[PackRoute]] = {
    "cards": pack_cards.PackCards,
    "cards/<slug:card>": pack_cards.PackCard,
    "cards/<slug:card>/move": pack_cards.MoveCard,
    "import": pack_files.Import,
    "export/<slug:file_format>": pack_files.Export,
    "restore": packs.Restore,
    "audit": pack_work.Audit,
    "publish": pack_work.Publish,
    "deal": pack_work.Deal,
    "links": sharing.Links,
    "links/<int:link>": sharing.Link,
    "people": sharing.People,
    "people/<int:grant>": sharing.Person,
    "leave": sharing.Leave,
    "offer": sharing.Offer,
    "offer/answer": sharing.OfferAnswer,
}

urlpatterns = [
    path("packs/", packs.Packs.as_view(), name="api-packs"),
    path("packs/accept/", sharing.Accept.as_view(), name="api-pack-accept"),
    path("packs/<int:pk>/", packs.OnePack.as_view(), name="api-pack"),
    *(
        path(f"packs/<int:pk>/{route}/", view.as_view(), name=f"api-pack-{view.__name__.lower()}")
        for route, view in OF_A_PACK.items()
    ),
    path("flags/", flags.Flags.as_view()),
    path("flags/<int:pk>/", flags.OneFlag.as_view(), name="api-pack-flag"),
    path("changes/", changes.Changes.as_view()),
    path("changes/<int:pk>/", changes.OneChange.as_view()),
    path("changes/<int:pk>/undo/", changes.Undo.as_view()),
    *router.urls,
]
