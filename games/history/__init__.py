"""Past matches, drawn from what was stored. The rules are never run again."""
