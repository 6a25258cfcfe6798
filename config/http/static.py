"""Static files, named by their content and compressed when first asked for, with no build step."""

import asyncio
import gzip
import hashlib
import re
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin
from servestatic.middleware import ServeStaticMiddleware

TEXT = (".css", ".js", ".svg")
VERSIONED = re.compile(r"/static/(?P<version>[0-9a-f]{12})/(?P<name>.+)")
FOR_EVER = "public, max-age=31536000, immutable"
packed = cache(gzip.compress)


@cache
def version() -> str:
    """One digest of all the files, so that they can name each other by relative paths."""
    digest = hashlib.sha256()
    found = [each for finder in finders.get_finders() for each in finder.list([])]
    for name, storage in sorted(found, key=lambda each: each[0]):
        digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    return digest.hexdigest()[:12]


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(f"{version()}/{name}")


@cache
def library() -> Any:
    """ServeStatic finds the files and works out their headers. Its middleware is asynchronous."""
    return ServeStaticMiddleware(asyncio.sleep)


class StaticFilesMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        """A page from before an upgrade gets today's file, which it must not keep."""
        if not request.path_info.startswith(settings.STATIC_URL):
            return None
        asked, is_live = VERSIONED.fullmatch(request.path_info), library().autorefresh
        path = settings.STATIC_URL + asked["name"] if asked else request.path_info
        if not (file := library().find_file(path) if is_live else library().files.get(path)):
            return None
        reply = whole_reply(file, request)
        if (
            asked
            and asked["version"] == version()
            and not is_live
            and reply.status_code in (200, 304)
        ):
            reply["Cache-Control"] = FOR_EVER
        return reply


def whole_reply(file: Any, request: HttpRequest) -> HttpResponse:
    found = file.get_response(request.method, request.META)
    reply = HttpResponse(status=found.status)
    del reply["Content-Type"]
    for name, value in found.headers:
        if value is not None:
            reply[name] = value
    if found.file:
        with closing(found.file):
            reply.content = found.file.read()
    if request.path.endswith(TEXT):
        patch_vary_headers(reply, ["Accept-Encoding"])
        is_whole_file = request.method == "GET" and reply.status_code == 200
        if is_whole_file and "gzip" in request.headers.get("Accept-Encoding", ""):
            reply.content = packed(reply.content)
            reply["Content-Encoding"], reply["Content-Length"] = "gzip", len(reply.content)
    return reply
