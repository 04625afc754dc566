"""Running `dealer-assistant` as its users do."""

import re
import subprocess
import sys
from contextlib import contextmanager

COMMAND = [sys.executable, "-m", "assistant"]


def run(*arguments):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=300)


@contextmanager
def running(*arguments):
    """Gives the process of `serve` or `demo`, and the address that it prints."""
    with subprocess.Popen([*COMMAND, *map(str, arguments)], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, re.search(r"https?://[^/\s]+", process.stdout.readline())[0]
        finally:
            process.terminate()
            process.wait(60)
