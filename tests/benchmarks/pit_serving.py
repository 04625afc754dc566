"""The installed command as a child process, for the pit's benchmarks."""

import compileall
import re
import subprocess
import sys
from contextlib import contextmanager

import assistant


def compile_package():
    """As pip does when it installs. A clone may have no bytecode, and would compile at every start."""
    compileall.compile_dir(assistant.__path__[0], quiet=1)


@contextmanager
def served(config_file):
    """Gives the address as soon as the service prints it."""
    command = [sys.executable, "-m", "assistant", "serve", "--config", str(config_file), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield next(found[0] for line in process.stdout if (found := re.search(r"http://[\d.:]+", line)))
        finally:
            process.terminate()
