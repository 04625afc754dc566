"""What sort of input a line is: who may give it, which round it is for, and what it must not show."""

from dataclasses import replace

from assistant.game import inputs as i
from assistant.game.faces import FACE_DOWN

_SUPERVISED = (i.Ruling, i.BalanceEntry, i.RulesChange, i.Numbering, i.Story, i.Format)
_CORRECTIONS = (i.Insertion, i.LateInput, i.Retraction)


def past_round(input: i.Input) -> int | None:
    """The round that an input names, where that need not be the current one."""
    return input.round if isinstance(input, i.Ruling | i.BalanceEntry | i.Answer) else None


def needs_supervisor(input: i.Input) -> bool:
    return isinstance(input, _SUPERVISED) or (isinstance(input, i.Signal) and input == i.APPROVE)


def corrects(input: i.Input) -> bool:
    """Whether a person is putting a slip right."""
    match input:
        case i.SetFace() | i.SetPlace() | i.Holds():
            return not input.by_reader
        case i.Removal(kind):
            return kind != "withdraw"
        case i.Answer():
            return corrects(input.input)
    return isinstance(input, _CORRECTIONS) or input in (i.RECLAIM, i.UNDO, i.ABANDON)


def masked(input: i.Input) -> i.Input:
    """The same input with its faces hidden."""
    match input:
        case i.Draw():
            return input.named(FACE_DOWN)
        case i.Burn():
            return i.Burn((FACE_DOWN,) * len(input.faces))
        case i.SetFace():
            return replace(input, face=FACE_DOWN)
        case i.Disagreement():
            return i.SetFace(input.number, FACE_DOWN, by_reader=True)
        case i.Insertion():
            return replace(input, draw=input.draw.named(FACE_DOWN))
        case i.Ruling(amendment=i.Input() as amendment):
            return replace(input, amendment=masked(amendment))
        case i.Answer():
            return replace(input, input=masked(input.input))
    return input
