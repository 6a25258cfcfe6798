"""Players, guest or registered, and the tokens that programs call with."""

import hashlib
import secrets

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.names import MAX_NAME_LENGTH

# The stylesheet paints colour n as `.c<n>`.
AVATAR_COLOURS = [
    (0, _("Saffron")),
    (1, _("Sea")),
    (2, _("Rose")),
    (3, _("Mint")),
    (4, _("Lavender")),
    (5, _("Apricot")),
    (6, _("Pistachio")),
    (7, _("Silver")),
]


class Player(AbstractUser):
    name = models.CharField(_("display name"), max_length=MAX_NAME_LENGTH, blank=True)
    is_guest = models.BooleanField(_("guest"), default=False)
    colour = models.PositiveSmallIntegerField(
        _("avatar colour"), choices=AVATAR_COLOURS, null=True, blank=True
    )

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")

    def __str__(self) -> str:
        return self.name or self.username[:MAX_NAME_LENGTH]

    @classmethod
    def new_guest(cls, name: str) -> "Player":
        username = f"guest-{secrets.token_hex(12)}"
        return cls.objects.create_user(username, name=name, is_guest=True)


class Token(models.Model):
    """Only a digest is stored, so a copy of the database signs nobody in."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.player} #{self.pk}"

    @classmethod
    def issue(cls, player: Player) -> str:
        secret = secrets.token_urlsafe(32)
        cls.objects.create(player=player, digest=cls.digest_of(secret))
        return secret

    @classmethod
    def find(cls, secret: str) -> "Token | None":
        tokens = cls.objects.select_related("player").filter(player__is_active=True)
        return tokens.filter(digest=cls.digest_of(secret)).first()

    @staticmethod
    def digest_of(secret: str) -> str:
        return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
