"""The live layer's own database thread, whose connection stays open between moves."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import Error, connection

from games.refusals import unavailable

logger = logging.getLogger(__name__)
thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="tables")
Result = TypeVar("Result")


async def run(work: Callable[..., Result], *arguments: Any) -> Result:
    return await asyncio.get_running_loop().run_in_executor(thread, guarded, work, arguments)


def guarded(work: Callable[..., Result], arguments: tuple[Any, ...]) -> Result:
    try:
        return work(*arguments)
    except Error as error:
        logger.warning("The database failed: %s", error)
        connection.close()  # The next call connects afresh.
        raise unavailable() from error
