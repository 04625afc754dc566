"""Makes a virtual environment with pip in it, even where Debian has split `ensurepip` off from Python."""

import importlib.util
import shutil
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path

PIP_ZIPAPP = "https://bootstrap.pypa.io/pip/pip.pyz"


def create(folder: str) -> None:
    has_ensurepip = importlib.util.find_spec("ensurepip") is not None
    venv.create(folder, with_pip=has_ensurepip, symlinks=True)
    if has_ensurepip:
        return
    python = str(Path(folder, "bin", "python"))
    if importlib.util.find_spec("pip"):
        subprocess.run([sys.executable, "-m", "pip", "--python", python, "install", "-q", "pip"], check=True)
        return
    with tempfile.TemporaryDirectory() as scratch:
        pip, _ = urllib.request.urlretrieve(PIP_ZIPAPP, Path(scratch, "pip.pyz"))
        subprocess.run([python, str(pip), "install", "-q", "pip"], check=True)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before anything is installed)
        sys.exit("dealer-assistant needs Python 3.11 or later. Name one: make demo PYTHON=python3.12")
    try:
        create(sys.argv[1])
    except (OSError, subprocess.CalledProcessError) as error:
        shutil.rmtree(sys.argv[1], ignore_errors=True)
        sys.exit(
            f"Could not set up {sys.argv[1]}: {error}. On Debian, the package python3-venv provides pip."
        )
