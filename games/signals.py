from django.dispatch import Signal

# table: the snapshot. Sent once the change is stored.
table_changed = Signal()
# code, emoji, seat. Reactions are never stored.
reacted = Signal()
# match: the row. Sent inside the transaction that stores the first move.
match_started = Signal()
# match_id. Sent inside the transaction in which a host removes a player who is connected.
player_forced_out = Signal()
# match: the row; events: all of them, typed. Sent inside the transaction that ends the match.
match_ended = Signal()
