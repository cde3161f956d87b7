"""The command line, as a user runs it."""

import subprocess

from tests.support.servers import STARLEDGER


def starledger(*arguments, stdin=None):
    """The exit status, and all that it printed."""
    result = subprocess.run(
        [STARLEDGER, *map(str, arguments)], capture_output=True, text=True, timeout=120, input=stdin
    )
    assert "Traceback" not in result.stderr
    return result.returncode, result.stdout + result.stderr
