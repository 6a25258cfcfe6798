"""How the upper layers hear of a table's changes."""

from django.dispatch import Signal

# table: the snapshot. Sent once the change is stored.
table_changed = Signal(use_caching=True)
# code, emoji, seat. Reactions are never stored.
reacted = Signal()
# match_id, move_count, players. Sent once another hundred of its moves are stored.
log_grew = Signal()
# match_id. Sent once its end is stored. A crash can lose this, so a sweep looks for such matches.
match_ended = Signal()
# club_id. Sent once the first match of one of its evenings is stored.
club_gathered = Signal()
# players. Sent inside the transaction in which past matches pass between them.
seats_changed_hands = Signal()
