import json
import os

import pytest

import assistant
from tests.cli import typed
from tests.service import run

LOG = "bet 1 12.50\nAS 7D KH\n\n# The second round is left unfinished.\nbet 2 10\nTS\n"


def saved(tmp_path, content, name="night.log"):
    path = tmp_path / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def test_json_is_one_line_a_round_and_nothing_else(tmp_path):
    result = run("replay", saved(tmp_path, LOG), "--json")
    rounds = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(round["status"], round["boxes"][0]["net"]) for round in rounds] == [
        ("settled", "18.50"),
        ("incomplete", None),
    ]
    assert (result.returncode, result.stderr) == (0, "")


def test_people_get_the_hands_and_what_they_won(tmp_path):
    lines = [line.split() for line in run("replay", saved(tmp_path, LOG)).stdout.splitlines()]
    assert ["Box", "1", "A♠", "K♥", "21", "blackjack", "+1.5x", "18.50"] in lines


def test_a_malformed_line_gets_one_message_with_its_file_line_and_cause(tmp_path):
    result = run("replay", saved(tmp_path, LOG + "bet 8 10\n"), "--json")
    assert (result.returncode, result.stdout) == (2, "")
    (message,) = result.stderr.splitlines()
    assert "night.log, line 7: " in message


@pytest.mark.parametrize(
    "content",
    [
        LOG.encode("utf-8-sig"),
        LOG.encode("utf-16"),
        LOG.replace("\n", "\r\n"),
        LOG.replace("\n", "\r"),
        LOG.replace(" ", "\t").swapcase(),
        LOG.replace(" ", "\xa0").replace("12.50", "12,50").encode("cp1252"),
    ],
)
def test_a_log_reads_the_same_however_it_was_saved(tmp_path, content):
    assert assistant.replay(saved(tmp_path, content)) == assistant.replay(saved(tmp_path, LOG, "clean.log"))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.log", "", "empty"),
        ("empty.mp4", "", "empty"),
        ("notes.mp4", "not a video at all", "video"),
        ("night.log", "bet 1 10\nAS\0", "not a text file"),
        ("archive.bin", b"PK\x03\x04\x00\x00" * 50, "video"),
    ],
)
def test_a_file_that_holds_no_rounds_says_why(tmp_path, name, content, cause):
    with pytest.raises(assistant.BadInput, match=f"{name}: .*{cause}"):
        assistant.replay(saved(tmp_path, content, name))


def test_a_pipe_is_refused_rather_than_read_in_part(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(assistant.BadInput, match="this is a pipe"):
        assistant.replay(tmp_path / "pipe")


def test_undoing_the_last_two_rounds_leaves_those_before(tmp_path):
    log = "bet 1 10\nAS 7D KH\n" * 3 + "undo\n" * 8
    assert [round["round"] for round in assistant.replay(saved(tmp_path, log))] == [1]


def test_people_are_told_of_a_ruling_that_changed_nothing(tmp_path):
    printed = typed.run("replay", saved(tmp_path, LOG + "amend 1 fix 9 QH because I say so")).stdout
    assert "changed nothing: amend 1 fix 9 QH because I say so" in printed


def test_a_path_that_the_system_refuses_gets_one_message():
    result = run("replay", "x" * 300)
    assert (result.returncode, result.stderr) == (2, f"dealer-assistant: {'x' * 300}: file name too long\n")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(assistant.BadInput, match=r"gone\.mp4: no such file"):
        assistant.replay(tmp_path / "gone.mp4")


def test_a_bad_key_is_reported_before_any_video_is_read(tmp_path):
    keys = saved(tmp_path, "1,5 bet 1 10\nstand\n", "night.keys")
    with pytest.raises(assistant.BadInput, match=r"night\.keys, line 2: .*seconds"):
        assistant.replay(tmp_path / "night.mp4", keys=keys)
