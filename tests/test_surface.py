"""What a release promises. Add to these lists freely; taking anything away breaks somebody's program."""

import doctest
import inspect
from importlib import import_module
from pathlib import Path

import pytest
import typer

import assistant
from assistant.cli.main import app
from assistant.table.lines import parse_line
from tests import loopback

CHECKOUT = Path(__file__).parent.parent

FUNCTIONS = {"read": ["file"], "replay": ["file", "rules", "keys", "layout", "fps"]}

COMMANDS = {
    "backup": "--data --config",
    "demo": "--port --browser --no-browser --language",
    "doctor": "--config --data",
    "export csv": "--by --day --until --table --language --output --data --config",
    "export log": "--table --day --until --output --data --config",
    "init": "",
    "listen": "--protocol --baud --parity --codes --config --table --record --json",
    "ports": "--json",
    "read": "--json --annotate --house-deck",
    "reindex": "--data --config",
    "replay": "--rules --keys --layout --protocol --annotate --house-deck --fps --json --expect"
    " --save-layout --double-sideways --no-double-sideways",
    "restore": "--data --config --table",
    "rules show": "--rules --json",
    "serve": "--data --port --host --rules --shoe --protocol --baud --camera --layout --record --config",
    "simulate": "--deal --interval --tcp --link --baud --codes --config --table",
    "user add": "--role --table --password-stdin --data --config",
    "user list": "--data --config",
    "user pair": "--data --config",
    "user password": "--password-stdin --data --config",
    "user pin": "--pin-stdin --data --config",
    "user remove": "--data --config",
    "user revoke": "--label --data --config",
    "user tables": "--table --data --config",
    "user token": "--label --days --table --read-only --data --config",
    "user unpair": "--data --config",
    "verify": "--data --config --table --head --pictures",
}

ROUTES = {
    "GET /healthz",
    "GET /metrics",
    "GET /api/tables/{table_id}/rounds",
    "GET /api/tables/{table_id}/shifts",
    "POST /api/tables/{table_id}/commands",
}

# Raising one of these needs a way to open the old version, and a sample of it under fixtures/.
FORMATS = {
    "store.journal.entries:FORMAT_VERSION": 2,
    "store.backup:FORMAT_VERSION": 1,
    "game.game:CHECKPOINT_VERSION": 1,
    "readers.video.recording:VERSION": 1,
    "readers.table_camera.layout:VERSION": 1,
    "readers.recognition.house_deck:VERSION": 1,
    "readers.serial.capture:VERSION": 1,
}

# Journals hold these lines, so each must go on being read as it was written.
MONEY_LINES = (
    "owed 12 3 written-off",
    "moved 12 3 -50",
    "incident 12 mispay 3 on main.2/2 due -25 paid 25 recovered",
    "incident mispay 3 due -25 paid 25 written-off",
    "mispaid 12 3 on insurance due 25 paid -12.50 repaid",
    "mispaid 12 3 due -25 paid 25 written-off struck",
)


def flags_by_command(command, words=()):
    if hasattr(command, "commands"):
        for word, subcommand in command.commands.items():
            yield from flags_by_command(subcommand, (*words, word))
    else:
        spellings = (name for each in command.params for name in each.opts + each.secondary_opts)
        yield " ".join(words), {name for name in spellings if name.startswith("--")}


def test_the_public_names_and_their_arguments():
    assert sorted(assistant.__all__) == ["BadInput", *FUNCTIONS]
    assert {
        name: list(inspect.signature(getattr(assistant, name)).parameters) for name in FUNCTIONS
    } == FUNCTIONS


def test_the_commands_and_their_flags():
    promised = {name: set(flags.split()) for name, flags in COMMANDS.items()}
    assert dict(flags_by_command(typer.main.get_command(app))) == promised


def test_the_documented_routes(serve):
    paths = loopback.get(f"{serve().url}/openapi.json").json()["paths"]
    assert {f"{method.upper()} {path}" for path in paths for method in paths[path]} == ROUTES


@pytest.mark.parametrize(("name", "version"), FORMATS.items())
def test_the_versions_of_the_file_formats(name, version):
    module, constant = name.split(":")
    assert getattr(import_module(f"assistant.{module}"), constant) == version


@pytest.mark.parametrize("line", MONEY_LINES)
def test_the_lines_that_say_what_moved(line):
    assert list(map(str, parse_line(line))) == [line]


def test_the_manuals_python_example_runs(monkeypatch):
    monkeypatch.chdir(CHECKOUT)
    failed, attempted = doctest.testfile(str(CHECKOUT / "docs" / "api.md"), module_relative=False)
    assert (failed, attempted) == (0, 3)


def test_read_names_the_cards_in_a_photograph(tmp_path):
    import cv2

    from assistant.cards import Card
    from calibration.training.designs import own_design

    face = own_design().face(Card.parse("QH"))[..., :3]
    on_felt = cv2.copyMakeBorder(face, 60, 60, 60, 60, cv2.BORDER_CONSTANT, value=(50, 100, 20))
    cv2.imwrite(str(tmp_path / "queen.png"), on_felt)
    assert [(seen["card"], seen["sure"]) for seen in assistant.read(tmp_path / "queen.png")] == [("QH", True)]
