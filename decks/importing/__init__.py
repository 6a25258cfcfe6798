"""From a file to cards: `reading` finds cells, `columns` their meaning, `rows` their values,
`choices` the pack that they go to, and `plan` what they would do to it."""
