import json

import pytest

import assistant
from assistant.review.expected import differences, read_expected
from tests.cli import typed

LOG = "bet 1 10\nAS 7D KH\nbet 2 10\nTS 9D 8H\nstand\n9C\n"
LOG += "bet 3 5\n8S 6D 8D\nsplit\nTC\nstand\n9H\nstand\nTD 2C\n"


@pytest.fixture
def log(tmp_path):
    (tmp_path / "night.log").write_text(LOG)
    return tmp_path / "night.log"


def saved(log, content):
    path = log.with_name("expected.jsonl")
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def found(log, expected):
    return list(map(str, differences(assistant.replay(log), expected)))


def test_earlier_output_shows_no_difference(log):
    result = typed.run("replay", log, "--expect", saved(log, typed.run("replay", log, "--json").stdout))
    assert (result.exit_code, result.stdout) == (0, "Rounds expected: 3. Differences: none.\n")


def test_a_difference_is_printed_and_the_status_is_1(log):
    expected = saved(log, typed.run("replay", log, "--json").stdout.replace('"15.00"', '"10.00"'))
    result = typed.run("replay", log, "--expect", expected)
    assert result.exit_code == 1
    assert result.stdout.splitlines()[0] == "Round 1, box 1, net: expected 10.00, got 15.00"
    result = typed.run("replay", log, "--expect", expected, "--json")
    assert result.exit_code == 1
    assert json.loads(result.stdout) == {
        "round": 1,
        "what": "box 1, net",
        "expected": "10.00",
        "got": "15.00",
    }


@pytest.mark.parametrize(
    ("answer", "difference"),
    [
        ({"status": "void"}, "status: expected void, got settled"),
        ({"partial": True}, "partial: expected yes, got no"),
        ({"certain": False}, "certain: expected no, got yes"),
        ({"dealer": {"cards": ["6D", "TD", "2H"]}}, "dealer's cards: expected 6D TD 2H, got 6D TD 2C"),
        ({"alerts": [{"kind": "mispay", "box": 3}]}, "alerts: expected mispay (box 3), got none"),
        ({"boxes": []}, "box 3: expected no such box, got 8S TC | 8D 9H"),
        ({"boxes": [{"box": 3, "hands": [{"cards": ["8S"]}]}]}, "box 3: expected 8S, got 8S TC | 8D 9H"),
        ({"boxes": [{"box": 3, "multiple": 2}]}, "box 3, multiple: expected 2, got -1"),
        (
            {"boxes": [{"box": 3, "hands": [{}, {"outcome": "win"}]}]},
            "box 3, hand 2, outcome: expected win, got lose",
        ),
    ],
)
def test_each_promised_field_is_compared_if_it_is_given(log, answer, difference):
    assert found(log, [{"status": "settled"}] * 2 + [answer]) == [f"Round 3, {difference}"]


def test_numbers_times_and_private_fields_are_not_compared(log):
    shifted = {"round": 40, "began": 0.04, "ended": 9, "shoe": 7}
    assert found(log, [round | shifted for round in assistant.replay(log)]) == []


def test_a_round_too_many_or_too_few_is_one_difference(log):
    first, second, third = assistant.replay(log)
    assert found(log, [first, third]) == [
        "Round 2, extra: expected no round, got a round in which the dealer has 9D 9C"
    ]
    assert found(log, [{"partial": True}, first, second, third]) == [
        "Round 1, missing: expected a partial round, got no round"
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_file_reads_the_same_as_windows_saves_it(log, encoding):
    text = '{"status": "void"}\r\n# A comment.\r\n\r\n{"partial": true}\r\n'
    assert read_expected(saved(log, text.encode(encoding))) == [{"status": "void"}, {"partial": True}]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Round 1 settled", "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ("[1]", "nothing to compare"),
        ('{"file": "a.jpg", "cards": []}', "nothing to compare"),
        ('{"boxes": [{"box": 1, "net": "lots"}]}', "boxes.0.net: input should be a valid decimal"),
    ],
    ids=range(5),
)
def test_a_line_that_is_no_round_is_named(log, line, cause):
    message = typed.refusal("replay", log, "--expect", saved(log, '{"partial": true}\n' + line))
    assert "expected.jsonl, line 2: " in message
    assert cause in message
