"""Prints, as requirements for pip, the lowest version of each dependency that pyproject.toml accepts."""

import sys
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
for requirements in (project["dependencies"], *project["optional-dependencies"].values()):
    for requirement in requirements:
        if ">=" not in requirement:
            sys.exit(f"pyproject.toml gives no lower bound for {requirement}")
        print(requirement.replace(">=", "=="))
