"""How often a thing may be done. With Redis, every worker counts in the same place."""

import logging
import math
import threading
import time
from collections.abc import Callable
from functools import cache, wraps
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from limits import RateLimitItemPerSecond
from limits.storage import storage_from_string
from limits.strategies import FixedWindowRateLimiter
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from guards.refusals import Refusal

logger = logging.getLogger(__name__)

View = TypeVar("View", bound=Callable[..., Any])

MINUTE = 60
SECONDS_WITHOUT_REDIS = 5
# Two threads that count in memory at once can both start the library's timer, which fails.
COUNTING_HERE = threading.Lock()


@cache
def counters(url: str) -> FixedWindowRateLimiter:
    return FixedWindowRateLimiter(storage_from_string(url, **settings.REDIS_OPTIONS))


def throttled(message: StrOrPromise, seconds: float, **values: object) -> Refusal:
    wait = max(1, math.ceil(seconds))
    refusal = Refusal("throttled", message, seconds=wait, **values)
    refusal.retry_after = wait
    return refusal


class Rate:
    redis_failed_at = -math.inf

    def __init__(
        self, name: str, times: int, seconds: int, message: StrOrPromise, *, shared: bool = True
    ) -> None:
        """One that is not `shared` is counted by each process, so nothing waits for Redis."""
        self.shared = shared
        self.item = RateLimitItemPerSecond(times, seconds, namespace=f"sahra:{name}")
        self.message = message

    def spend(self, who: str) -> None:
        """Count one more, and refuse it if that is too many."""
        self.ask(FixedWindowRateLimiter.hit, who)

    def spend_on(self, request: HttpRequest) -> None:
        self.spend(network_of_request(request))

    def require_left(self, who: str) -> None:
        self.ask(FixedWindowRateLimiter.test, who)

    def ask(self, question: Callable[..., bool], who: str) -> None:
        """While Redis is away, each process counts for itself."""
        if not settings.THROTTLE:
            return
        redis_is_back = time.monotonic() > Rate.redis_failed_at + SECONDS_WITHOUT_REDIS
        if self.shared and settings.REDIS_URL and redis_is_back:
            from redis import RedisError

            try:
                self.ask_in(counters(settings.REDIS_URL), question, who)
                return
            except RedisError as error:
                logger.warning("Redis failed, so limits are counted here: %s", error)
                Rate.redis_failed_at = time.monotonic()
        with COUNTING_HERE:
            self.ask_in(counters("memory://"), question, who)

    def ask_in(
        self, place: FixedWindowRateLimiter, question: Callable[..., bool], who: str
    ) -> None:
        if not question(place, self.item, who):
            resets_at = place.get_window_stats(self.item, who).reset_time
            raise throttled(self.message, resets_at - time.time())


class PlayerRate(Rate):
    """Counts a request against its player, or against its address if nobody is signed in."""

    def spend_on(self, request: HttpRequest) -> None:
        self.spend(str(request.user.pk or network_of_request(request)))


def limited(*rates: Rate, reads: bool = False) -> Callable[[View], View]:
    """Spends the rates, in order, on each request that writes, and with `reads` on every request.

    It decorates a view function, a method of an admin or of a view, or a whole class of views.
    """

    def decorate(view: Any) -> Any:
        if isinstance(view, type):
            # The REST framework knows the token's player only by the time it checks its throttles.
            hook = "check_throttles" if hasattr(view, "check_throttles") else "dispatch"
            setattr(view, hook, decorate(getattr(view, hook)))
            return view

        @wraps(view)
        def spend_first(*arguments: Any, **named: Any) -> Any:
            request = next(each for each in arguments if isinstance(each, HttpRequest | Request))
            if reads or request.method not in SAFE_METHODS:
                for rate in rates:
                    rate.spend_on(request)
            return view(*arguments, **named)

        return spend_first

    return decorate


def network_of_request(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))


def network_of(address: str) -> str:
    """One IPv6 subscriber has a whole /64 to pick addresses from."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return str(parsed)


TOO_MUCH_WORK = _("That is a lot of work for the server. Try again in %(seconds)d s.")

# By address, which a whole party or a whole school may share.
NEW_TABLES = Rate(
    "tables", 200, 10 * MINUTE, _("Too many new tables from here. Try again in %(seconds)d s.")
)
WRONG_CODES = Rate(
    "codes", 60, 5 * MINUTE, _("Too many wrong table codes. Try again in %(seconds)d s.")
)
REFUSED_CODES = Rate("refused_codes", 1200, 5 * MINUTE, WRONG_CODES.message)
NEW_SOCKETS = Rate(
    "sockets", 1200, MINUTE, _("Too many connections from here. Try again in %(seconds)d s.")
)
# By player, over HTTP.
COMMANDS = Rate("commands", 300, 10, _("Too many messages. Try again in %(seconds)d s."))
# By socket, not counting the moves that are stored.
MESSAGES = Rate("messages", 300, 10, COMMANDS.message, shared=False)
# Where sockets are blocked, a page asks up to four times a second: this allows for 50 of them.
POLLS = Rate("polls", 2000, 10, _("Too many messages. Try again in %(seconds)d s."))
# By player.
MOVES = Rate("moves", 1000, 10, _("Too many moves. Try again in %(seconds)d s."), shared=False)
RESULTS = PlayerRate("results", 30, 10 * MINUTE, TOO_MUCH_WORK)
# By seat. A table's spectators share one allowance.
REACTIONS = Rate("reactions", 20, 5, _("Too many reactions. Try again in %(seconds)d s."))
# By player, in a lobby.
STARTS = Rate("starts", 60, 10 * MINUTE, _("That is a lot of games. Try again in %(seconds)d s."))
WRITING = Rate("writing", 60, MINUTE, _("That is a lot of cards. Try again in %(seconds)d s."))
