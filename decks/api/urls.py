from django.urls import path
from rest_framework.routers import SimpleRouter

from decks.api import cards, packs

router = SimpleRouter(use_regex_path=False)
router.register("facts", cards.Facts)
router.register("betshil-cards", cards.BetshilCards)

urlpatterns = [path("packs/", packs.Packs.as_view()), *router.urls]
