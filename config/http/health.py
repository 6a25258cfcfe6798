"""Whether this process is alive, and whether it can do its work."""

import logging
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, Error, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import F
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.cache import never_cache

from config.data import damage
from config.data.backups import sqlite
from config.models import Probe

logger = logging.getLogger(__name__)

SECONDS_TO_ANSWER = 3
# Reading every page of a large SQLite file is slow, so it gets at most this share of the time.
SHARE_FOR_SCANS = 0.02
QUICK_SCAN_SECONDS = 0.25


def healthz(request: HttpRequest) -> HttpResponse:
    """The server listens only once it has migrated and loaded its cards."""
    return HttpResponse("ok\n", content_type="text/plain")


@never_cache
def readyz(request: HttpRequest) -> JsonResponse:
    parts = {"database": database_works()}
    if settings.REDIS_URL:
        parts["redis"] = redis_problem(writing=True) is None
    report = {name: "ok" if works else "failing" for name, works in parts.items()}
    return JsonResponse(report, status=200 if all(parts.values()) else 503)


class HealthMiddleware(MiddlewareMixin):
    """Answers before the host is checked, because a load balancer asks by a bare IP address."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        check = {"/healthz": healthz, "/readyz": readyz}.get(request.path_info)
        return check(request) if check else None


class Check:
    """Runs on a thread of its own, once for all who ask meanwhile, so that nobody need hang."""

    def __init__(self) -> None:
        self.thread, self.starting = ThreadPoolExecutor(1), threading.Lock()
        self.latest: Future[bool] | None = None

    def passes(self, if_slow: bool) -> bool:
        with self.starting:
            if self.latest is None or self.latest.done():
                self.latest = self.thread.submit(self.run)
            latest = self.latest
        try:
            return latest.result(SECONDS_TO_ANSWER)
        except TimeoutError:
            return if_slow
        except CommandError:  # The file cannot be read.
            return False

    def run(self) -> bool:
        raise NotImplementedError


class TablesCheck(Check):
    def run(self) -> bool:
        try:
            require_our_migrations()
            try_every_table()
            row = Probe(pk=1, written_at=timezone.now())
            Probe.objects.bulk_create(
                [row], update_conflicts=True, unique_fields=["id"], update_fields=["written_at"]
            )
        except Error as error:
            logger.warning("The database is not ready: %s", str(error).partition("\n")[0])
            return False
        finally:
            connection.close()
        return True


class PagesCheck(Check):
    is_sound, due_at = True, 0.0

    def run(self) -> bool:
        if (began := time.monotonic()) >= self.due_at:
            self.is_sound = sqlite.is_sound()
            if not self.is_sound:
                logger.error("%s", damage.damaged(settings.DATA_DIR))
            took = time.monotonic() - began
            self.due_at = began + took / SHARE_FOR_SCANS if took > QUICK_SCAN_SECONDS else 0
        return self.is_sound


tables, pages = TablesCheck(), PagesCheck()


def database_works() -> bool:
    if not tables.passes(if_slow=False):
        return False
    return connection.vendor != "sqlite" or pages.passes(if_slow=pages.is_sound)


@cache
def our_migrations() -> set[tuple[str, str]]:
    return set(MigrationLoader(None).disk_migrations)


def require_our_migrations() -> None:
    if set(MigrationRecorder(connection).applied_migrations()) != our_migrations():
        raise DatabaseError("Its migrations are not those of this release.")


def try_every_table() -> None:
    """No row has this key, but a missing column or a locked table refuses all the same."""
    for model in apps.get_models(include_auto_created=True):
        nothing = model._base_manager.filter(pk=0)
        nothing.first()
        if connection.vendor == "postgresql":  # SQLite has one lock for all of them.
            nothing.update(**{model._meta.pk.attname: F("pk")})


def redis_problem(writing: bool = False) -> str | None:
    if not settings.REDIS_URL:
        return None
    import redis

    try:
        with redis.Redis.from_url(settings.REDIS_URL, **settings.REDIS_OPTIONS) as client:
            client.ping()
            if writing:  # One that is out of memory still answers a ping.
                client.set("sahra:probe", 1, ex=60)
    except (redis.RedisError, ValueError) as error:
        return str(error)
    return None
