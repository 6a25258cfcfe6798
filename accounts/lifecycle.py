"""A guest joining an account, access ending, and a player leaving."""

from collections.abc import Callable
from typing import Any

from allauth.account.signals import password_reset
from django.contrib.admin.models import LogEntry
from django.contrib.auth.signals import user_logged_out
from django.contrib.contenttypes.models import ContentType
from django.db import connection, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import lockout, signals
from accounts.models import Player


def merge(guest: Player, player: Player) -> None:
    remove(guest, lambda: signals.merging.send(Player, guest=guest, player=player))


def remove(player: Player, pass_things_on: Callable[[], object]) -> None:
    """Whole or not at all."""
    with transaction.atomic():
        pass_things_on()
        # Nothing new can name the player once their row is held. Holding it any sooner would
        # deadlock with a table that is being changed, so what came meanwhile is passed on now.
        if connection.features.has_select_for_update:
            list(Player.objects.select_for_update().filter(pk=player.pk).values_list("pk"))
            pass_things_on()
        player.delete()


@receiver(user_logged_out)
def end_session(request: HttpRequest, **signal: Any) -> None:
    signals.access_ended.send(Player, credential=request.session.session_key)


@receiver(password_reset)
def revoke_tokens(user: Player, **signal: Any) -> None:
    """Whoever had the old password may have made tokens with it."""
    for token in user.tokens.all():
        token.revoke()


@receiver(password_reset)
def lift_lock(request: HttpRequest, user: Player, **signal: Any) -> None:
    lockout.lift(request, user.username)


@receiver(post_delete, sender=Player)
def erase_from_the_admins_log(instance: Player, **signal: Any) -> None:
    theirs = {"content_type": ContentType.objects.get_for_model(Player), "object_id": instance.pk}
    LogEntry.objects.filter(**theirs).update(object_repr=f"#{instance.pk}")


def delete_account(player: Player) -> None:
    credentials = [player.password, *player.tokens.values_list("digest", flat=True)]
    remove(player, lambda: signals.deleting.send(Player, player=player))
    for credential in credentials:
        signals.access_ended.send(Player, credential=credential)
