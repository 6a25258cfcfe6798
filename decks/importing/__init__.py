"""From a file to cards: `reading` finds cells, `columns` their meaning, `rows` their values,
and `plan` what they would do to a pack."""
