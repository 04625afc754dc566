"""The word that names a key or a correction, for reports and screens to go by. It is the table log's own."""

from assistant.game import inputs as i
from assistant.game.kinds import CorrectionKind, KeyKind, PlayerAction


def of_correction(correction: i.Input) -> CorrectionKind:
    match correction:
        case i.SetFace():
            return "name" if correction.by_reader else "fix"
        case i.SetPlace():
            return "place" if correction.by_reader else "move"
        case i.Holds():
            return "seen" if correction.by_reader else "holds"
        case i.Insertion():
            return "insert"
        case i.Removal():
            return correction.kind
        case i.LateInput():
            return "did"
        case i.Retraction():
            return "retract"
        case i.Stake():
            return "stake"
        case i.Clear():
            return "clear"
        case i.RECLAIM:
            return "reclaim"
    raise TypeError(f"`{correction}` is not a correction")


def of_key(key: i.Input) -> KeyKind:
    """For a decision, a wager or a correction."""
    match key:
        case i.Decision():
            return key.kind
        case i.Insurance():
            return "even" if key.even_money else "insure"
        case i.Decline():
            return "decline"
        case i.Bet():
            return "play" if key.amount is None else "bet"
        case i.Behind():
            return "behind"
        case i.Side():
            return "side"
    return of_correction(key)


def player_action(input: i.Input | None) -> PlayerAction | None:
    """What a player did, whether it was keyed in time or late."""
    match input:
        case i.LateInput():
            return player_action(input.input)
        case i.Decision(kind) if kind != "hit":
            return kind
        case i.Insurance():
            return "even" if input.even_money else "insure"
    return None
