"""An address that guesses at table codes is shut out of every table that it is not already at."""

import contextlib
from collections.abc import Callable

from guards import rates
from guards.refusals import Refusal


def admit(network: str, is_seated: Callable[[], bool], is_open_there: Callable[[], bool]) -> None:
    """Right guesses are refused too, or the refusal would tell them from wrong ones.

    A venue's typing mistakes must not keep its guests from the table that is open there. A guesser
    may share the venue's address, so the refusals are counted, and too many end that exception.
    """
    try:
        rates.WRONG_CODES.require_left(network)
    except Refusal:
        if is_seated():
            return
        with contextlib.suppress(Refusal):
            rates.REFUSED_CODES.require_left(network)
            if is_open_there():
                return
            rates.REFUSED_CODES.spend(network)
        raise


def note_miss(network: str) -> None:
    with contextlib.suppress(Refusal):
        rates.WRONG_CODES.spend(network)
