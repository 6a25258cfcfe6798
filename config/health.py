"""Whether this process is alive, and whether it can do its work."""

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache

from games.models import Table


def healthz(request: HttpRequest) -> HttpResponse:
    """The server listens only once it has migrated and loaded its cards."""
    return HttpResponse("ok\n", content_type="text/plain")


@never_cache
def readyz(request: HttpRequest) -> JsonResponse:
    parts = {"database": database_takes_writes()}
    if settings.REDIS_URL:
        parts["redis"] = redis_problem() is None
    report = {name: "ok" if works else "failing" for name, works in parts.items()}
    return JsonResponse(report, status=200 if all(parts.values()) else 503)


def database_takes_writes() -> bool:
    """No table has this code, but a locked or read-only database refuses all the same."""
    try:
        Table.objects.filter(code="").update(version=0)
    except Error:
        connection.close()
        return False
    return True


def redis_problem() -> str | None:
    if not settings.REDIS_URL:
        return None
    import redis

    try:
        with redis.Redis.from_url(settings.REDIS_URL, **settings.REDIS_OPTIONS) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        return str(error)
    return None
