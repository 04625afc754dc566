"""Runs a command as it would be typed, but in this process, which is many times quicker."""

import pytest
from typer.testing import CliRunner

from assistant.cli.main import app
from assistant.errors import BadInput


def run(*arguments, stdin=None):
    return CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def refusal(*arguments, stdin=None):
    with pytest.raises(BadInput) as refused:
        run(*arguments, stdin=stdin)
    return str(refused.value)
