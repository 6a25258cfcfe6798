"""When Python searches for garbage. A full search stalls every table while it lasts."""

import gc
import time

# At Python's 700, merely listing the sockets starts a search.
NEW_OBJECTS_PER_COLLECTION = 20_000
# So a full search comes after a million more objects, and not each time that the tables fill up.
COLLECTIONS_PER_FULL_ONE = 20
# They are nearly all the garbage that has grown old, and this many hold about 60 MB.
CLOSED_SOCKETS_PER_FULL_ONE = 500
SECONDS_APART = 30

closed_sockets, searched_at = 0, 0.0


def search_seldom() -> None:
    gc.collect()
    gc.freeze()  # What is loaded by now lives for ever.
    gc.set_threshold(NEW_OBJECTS_PER_COLLECTION, 1, COLLECTIONS_PER_FULL_ONE)


def note_closed_socket() -> None:
    """A stranger can close sockets at will, so searches are spaced out too."""
    global closed_sockets, searched_at
    closed_sockets += 1
    if (
        closed_sockets >= CLOSED_SOCKETS_PER_FULL_ONE
        and time.monotonic() > searched_at + SECONDS_APART
    ):
        closed_sockets, searched_at = 0, time.monotonic()
        gc.collect()
