"""Four-seat Oh Sh*t! over real sockets, on Sahra and on boardgame.io. Run by `scripts/bench`."""
