import secrets

from django.db import models

from games.models.play import Match


def new_key() -> str:
    return secrets.token_urlsafe(16)


class Share(models.Model):
    """Whoever has the key may watch the match as a spectator."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True)
    key = models.CharField(max_length=32, default=new_key)

    def __str__(self) -> str:
        return f"link to match {self.pk}"
