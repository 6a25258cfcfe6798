"""Table codes."""

import secrets

# No look-alikes, and no vowels to spell words with. Eight of these make 55 billion codes.
ALPHABET = "CDFHJKMNPQRTVWXY234679"
LENGTH = 8


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def tidy_code(typed: str) -> str:
    """Forgives lower case, spaces, dashes and another keyboard's digits."""
    return "".join(
        str(int(character)) if character.isdecimal() else character
        for character in typed.upper()
        if character.isalnum()
    )
