"""Tables: who sits where, and the one function, `act`, that changes anything."""
