"""Blackjack as it is dealt: the rules, the round, its settlement and its correcting. No I/O, no clock."""

from assistant.game.classify import masked, needs_supervisor, past_round
from assistant.game.game import Game
from assistant.game.inputs import Input, RulesChange
from assistant.game.money import money
from assistant.game.notation import parse
from assistant.game.round import Round
from assistant.game.rules import PRESETS, REMEDIES, Rules
from assistant.game.views.report import report_of
from assistant.game.views.report_types import Report
from assistant.game.views.view_types import View

__all__ = [
    "PRESETS",
    "REMEDIES",
    "Game",
    "Input",
    "Report",
    "Round",
    "Rules",
    "RulesChange",
    "View",
    "masked",
    "money",
    "needs_supervisor",
    "parse",
    "past_round",
    "report_of",
]
