"""How the rest of Sahra hears about accounts, which know nothing of it."""

from django.dispatch import Signal

# These two are sent inside a transaction, and perhaps twice.
# guest, player. The guest is deleted afterwards.
merging = Signal()
# player. Sent before the row goes.
deleting = Signal()
# guest, player. A receiver returns True if it knows that they are two people.
comparing = Signal()
# player. Each receiver returns a dictionary, which joins the download. An iterator in it
# becomes a list, and is read only as the download is sent.
exporting = Signal()
# credential: a token's digest, a session's key or a password's hash, which no longer counts.
access_ended = Signal()
