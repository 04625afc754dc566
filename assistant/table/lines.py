"""Which of a table's three records a line is for: the game, the bank or the logbook."""

from collections.abc import Sequence

from assistant.bank.lines import BankLine, parse_bank
from assistant.game import Input, Rules, parse
from assistant.game.words import without_comment
from assistant.table.logbook.lines import TOPICS, LogbookLine, parse_logbook


def parse_line(line: str, rules: Rules | None = None) -> Sequence[Input | BankLine | LogbookLine]:
    command = "".join(line.split(maxsplit=1)[:1]).lower()
    if command == "bank":
        return [parse_bank(without_comment(line))]
    if command in TOPICS:
        return [parse_logbook(without_comment(line))]
    return parse(line, rules)
