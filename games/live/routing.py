from typing import Any

from channels.auth import AuthMiddlewareStack
from channels.routing import URLRouter
from django.urls import path, re_path

from games.live.page_socket import PageSocket
from games.live.program_socket import ProgramSocket


async def no_such_socket(scope: Any, receive: Any, send: Any) -> None:
    await send({"type": "websocket.close"})


page_socket: Any = AuthMiddlewareStack(PageSocket.as_asgi())
program_socket: Any = ProgramSocket.as_asgi()
routes: list[Any] = [
    path("ws/tables/<code>/", page_socket),
    path("ws/v1/tables/<code>/", program_socket),
    re_path("", no_such_socket),  # type: ignore[arg-type]
]
sockets = URLRouter(routes)
