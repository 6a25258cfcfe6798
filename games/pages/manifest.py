"""What a phone needs to add the site to its home screen."""

from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

NIGHT = "#1b1230"
ICON_SIZES = (192, 512)


def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {
            "src": static(f"art/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    description = {
        "name": _("Sahra"),
        "description": _("Five party card games, played live from your phones."),
        "lang": get_language(),
        "start_url": reverse("home"),
        # On an iPhone, a standalone app has cookies of its own, and a guest would lose their seat.
        "display": "minimal-ui",
        "background_color": NIGHT,
        "theme_color": NIGHT,
        "icons": icons,
    }
    return JsonResponse(description, content_type="application/manifest+json")
