from django.urls import path

from decks.pages import cards, imports, ordering, packs, sharing

urlpatterns = [
    path("", packs.my_packs, name="my-packs"),
    path("<int:pk>/", packs.my_pack, name="my-pack"),
    path("<int:pk>/settings/", packs.pack_settings, name="my-pack-settings"),
    path("<int:pk>/order/", ordering.order, name="my-pack-order"),
    path("<int:pk>/flags/", packs.close_flag, name="my-pack-flags"),
    path("<int:pk>/leave/", packs.leave, name="my-pack-leave"),
    path("<int:pk>/export/<slug:file_format>/", packs.export, name="my-pack-export"),
    path("<int:pk>/print/<slug:paper>/", packs.print_pack, name="my-pack-print"),
    path("<int:pk>/cards/<int:card_id>/", cards.edit, name="my-pack-card"),
    path("<int:pk>/cards/<int:card_id>/restore/", cards.bring_back, name="my-pack-card-restore"),
    path("<int:pk>/children/", cards.mark_for_children, name="my-pack-children"),
    path("<int:pk>/restore/", packs.bring_back, name="my-pack-restore"),
    path("<int:pk>/import/", imports.upload, name="my-pack-import"),
    path("import/<int:job_id>/", imports.preview, name="my-pack-import-preview"),
    path("<int:pk>/share/", sharing.share, name="my-pack-share"),
    path("<int:pk>/offer/", sharing.offer, name="my-pack-offer"),
    path("given/<slug:token>/", sharing.accept, name="my-pack-link"),
]
