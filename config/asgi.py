"""The ASGI entry point: pages, the API and both sockets."""

import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
http = get_asgi_application()

# These need Django to be set up.
from channels.routing import ProtocolTypeRouter  # noqa: E402

from games.live import sweeps  # noqa: E402
from games.live.routing import sockets  # noqa: E402

router = ProtocolTypeRouter({"http": http, "websocket": sockets})


async def application(scope: Any, receive: Any, send: Any) -> None:
    sweeps.start()
    await router(scope, receive, send)
