"""How often anyone may become a guest, send a password, or download their data."""

from django.utils.translation import gettext_lazy as _

from guards.rates import MINUTE, TOO_MUCH_WORK, PlayerRate, Rate, limited

NEW_GUESTS = Rate(
    "guests", 600, 10 * MINUTE, _("Too many new players from here. Try again in %(seconds)d s.")
)
SIGN_INS = Rate(
    "sign-ins", 60, 5 * MINUTE, _("Too many sign-ins from here. Try again in %(seconds)d s.")
)
PASSWORD_CHECKS = PlayerRate("passwords", 20, 10 * MINUTE, TOO_MUCH_WORK)
DOWNLOADS = PlayerRate("downloads", 5, 10 * MINUTE, TOO_MUCH_WORK)
DOWNLOADS_FROM_AN_ADDRESS = Rate("all-downloads", 60, 10 * MINUTE, TOO_MUCH_WORK)

signs_in = limited(SIGN_INS)
# The player's own rate comes first, so that one player cannot use up a whole party's.
checks_a_password = limited(PASSWORD_CHECKS, SIGN_INS)
downloads_data = limited(DOWNLOADS, DOWNLOADS_FROM_AN_ADDRESS, reads=True)
