from typing import Any

from channels.routing import URLRouter
from channels.sessions import SessionMiddlewareStack
from django.urls import path, re_path

from accounts.authentication import signed_in_to
from games.live.page_socket import PageSocket
from games.live.program_socket import ProgramSocket
from games.storage import database
from guards.refusals import Refusal


async def no_such_socket(scope: Any, receive: Any, send: Any) -> None:
    await send({"type": "websocket.close"})


async def page_socket(scope: Any, receive: Any, send: Any) -> None:
    async def signed_in(scope: Any, receive: Any, _saving_send: Any) -> None:
        """As AuthMiddleware, but on our own threads. A socket never changes its session."""
        try:
            user = await database.run_slow(signed_in_to, scope["session"])
        except Refusal:
            await send({"type": "websocket.close"})
        else:
            await PageSocket()({**scope, "user": user}, receive, send)

    with_a_session: Any = SessionMiddlewareStack(signed_in)
    await with_a_session(scope, receive, send)


program_socket: Any = ProgramSocket.as_asgi()
routes: list[Any] = [
    path("ws/tables/<code>/", page_socket),  # type: ignore[arg-type]
    path("ws/v1/tables/<code>/", program_socket),
    re_path("", no_such_socket),  # type: ignore[arg-type]
]
sockets = URLRouter(routes)
