"""The manual's way to keep footage as tests, run on the project's own clips."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]


def test_the_manuals_example_passes_the_fixtures_and_fails_a_wrong_answer(tmp_path):
    folder = shutil.copytree(CHECKOUT / "fixtures/footage", tmp_path / "footage")
    (example,) = re.findall(
        r"```python\n(.*?)```", (CHECKOUT / "docs/footage-tests.md").read_text(), re.DOTALL
    )
    (folder / "test_footage.py").write_text(example)
    answer = shutil.copytree(folder / "shoe", folder / "wrong") / "expected.jsonl"
    answer.write_text(answer.read_text().replace('"100.00"', '"50.00"'))
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-v", "footage"],
        cwd=tmp_path,
        env={**os.environ, "PATH": path},
        capture_output=True,
        text=True,
        timeout=600,
    )
    outcomes = dict(re.findall(r"\[(\w+)\] (PASSED|FAILED)", result.stdout))
    assert outcomes == {"shoe": "PASSED", "table": "PASSED", "wrong": "FAILED"}, result.stdout
    assert "Round 1, box 5, net: expected 50.00, got 100.00" in result.stdout
