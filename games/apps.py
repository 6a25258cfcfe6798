from functools import partial
from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from decks.supply.registry import register_game
        from games.daily import streaks  # noqa: F401 - for its receivers
        from games.records import bookmarks, counting, merging, players  # noqa: F401 - receivers
        from games.registry import GAMES

        post_migrate.connect(finish_upgrade, sender=self)
        for slug, rules in GAMES.items():
            if rules.card_kind:
                register_game(
                    slug,
                    decks=dict(rules.needs),
                    preview=partial(preview, slug),
                    stylesheets=["css/base.css", f"css/games/{slug}.css"],
                )


def finish_upgrade(**signal: Any) -> None:
    from games.records.rebuilding import rebuild_if_outdated

    # Not after migrating only part of the way, when the models do not fit the tables.
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        rebuild_if_outdated()


def preview(slug: str, card: dict[str, Any]) -> str:
    from django.utils.translation import get_language

    from games.screen.templates import game_macros

    return game_macros(slug, get_language()).preview(card)
