"""The ASGI entry point: pages, the API and both sockets."""

import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

# These need Django to be set up.
from channels.routing import ProtocolTypeRouter  # noqa: E402
from django.conf import settings  # noqa: E402

from config.http.bodies import bounded  # noqa: E402
from config.http.cookies import read_own_cookies, setting_own_cookies  # noqa: E402
from config.http.handler import Handler  # noqa: E402
from config.server import garbage  # noqa: E402
from config.server.hosts import settle_host  # noqa: E402
from games.live import sweeps  # noqa: E402
from games.live.routing import sockets  # noqa: E402

router: Any = ProtocolTypeRouter({"http": bounded(Handler()), "websocket": sockets})
if settings.TRUSTED_PROXIES:
    # Daphne's own option believes any sender, and the first address in the list, which the client
    # chooses. This takes the last one that is not a proxy's, and works under either server.
    from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

    router = ProxyHeadersMiddleware(router, settings.TRUSTED_PROXIES)


async def application(scope: Any, receive: Any, send: Any) -> None:
    sweeps.start()
    settle_host(scope)
    read_own_cookies(scope)
    if scope["type"] == "http":
        await router(scope, receive, setting_own_cookies(send))
    else:
        await router(scope, receive, send)
        garbage.note_closed_socket()
