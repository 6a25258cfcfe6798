"""The releases, which are commits. Their own code and schema are what the promises are held to."""

import subprocess

import pytest

from tests.server import ROOT

# By number, which is also the number of the format that each one stored.
RELEASES = {
    1: "913dcb744227c0d5a3fa6401368298b598bc6c0b",
    2: "5394c54d05bb816a23d45aef012c848021335284",
}
LAST = max(RELEASES)
# The checkout, which is held to the same checks before it is released.
NEXT = LAST + 1


def git(*arguments):
    done = subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True)
    if done.returncode:
        pytest.skip(f"NO RELEASE WAS CHECKED: it needs a whole clone. {done.stderr.decode()}")
    return done.stdout
