"""Rounds are given as the lines that a camera would give, a second apart."""

import pytest

from assistant.game import Rules
from assistant.review.logfiles import Line
from assistant.review.queue.findings import judge, weight
from assistant.review.queue.lineup import Recorded
from assistant.review.queue.reading import rounds_in
from assistant.review.queue.rounds import Rounds
from assistant.review.replay import Replay
from assistant.table.simulation import Simulation

DEAL = "play 1;play 3;TS@1;watched;9H@3;7D@D;KC@1;8C@3"  # Box 1 has 20, and box 3 has 17.
SEEN = f"{DEAL};QH@D;checked D 1 3"  # The dealer has 17.
WINNER_TAKEN = "stacks 1 1 given -1;sweep;stacks 1 1 given -1 swept"
NEXT = "play 2;2S@2;watched;answer 1 stacks final"


def stored(tmp_path, text):
    rounds = Rounds(tmp_path / "journal.sqlite", Rules())
    for found in rounds_in(enumerate(text.split(";")), Rules()):
        rounds.add(found, int)
    return rounds


def played(lines):
    replay = Replay(Rules())
    replay.play(Line(None, number, text) for number, text in enumerate(lines))
    return list(replay.rounds())


def judged(footage, record=(), late=0, same_numbers=True):
    recorded = [Recorded(f"r{n}", late + 60 * n, report) for n, report in enumerate(record)]
    return judge([(60 * n, report) for n, report in enumerate(footage)], recorded, same_numbers)


def brief(round):
    return [(each["kind"], each["proven"], each["stakes"], each["amount"]) for each in round.findings]


def night(seed, rounds=60):
    players = Simulation(Rules(), seed=seed, boxes=4)
    return played([line for _ in range(rounds) for line in players.round()])


def test_a_mispay_is_in_stakes_and_with_a_record_in_money(tmp_path):
    footage = stored(tmp_path, f"{SEEN};{WINNER_TAKEN};{NEXT}").reports()
    record = played(["bet 1 25", "bet 3 10", "TS 9H 7D KC 8C", "stand", "stand", "QH"])
    assert brief(judged(footage).rounds[0]) == [("mispay", True, 1, None)]
    assert brief(judged(footage, record).rounds[0]) == [("mispay", True, 1, 2500)]


def test_a_mispay_that_the_footage_ends_on_may_have_been_put_right(tmp_path):
    (round,) = judged(stored(tmp_path, f"{SEEN};{WINNER_TAKEN}").reports()).rounds
    assert brief(round) == [("mispay", False, None, None)]
    assert round.findings[0]["alert"]["fault"] is None


def test_a_dealer_who_was_seen_to_stop_short_is_a_finding_and_one_who_was_not_is_a_doubt(tmp_path):
    seen, unseen = (
        judged(stored(tmp_path / sweep, f"{DEAL};5H@D;{sweep}").reports()).rounds[0]
        for sweep in ("sweep", "sweep unseen")
    )
    assert (seen.label, brief(seen)) == ("certain", [("dealer_underdraw", True, 2, None)])
    assert (unseen.label, brief(unseen)) == ("doubtful", [])


@pytest.mark.parametrize(("line", "label", "found"), [("gap", "doubtful", 1), ("partial", "partial", 0)])
def test_a_round_that_was_not_seen_whole_proves_nothing(tmp_path, line, label, found):
    footage = stored(tmp_path, f"{DEAL};{line};QH@D;checked D 1 3;sweep").reports()
    record = played(["bet 1 25", "bet 3 10", "TS 9H 7D KC 8C", "stand", "4D", "QH"])
    (round,) = judged(footage, record).rounds
    assert (round.label, round.record.id) == (label, "r0")
    assert brief(round) == [("differs", False, None, None)] * found


def test_a_difference_is_worth_what_it_changes(tmp_path):
    footage = stored(tmp_path, f"{SEEN};sweep").reports()
    record = played(["bet 1 25", "bet 3 10", "TS 9H 7D KC 8C", "stand", "4D", "QH"])  # Box 3 wins with 21.
    (round,) = judged(footage, record).rounds
    assert brief(round) == [("differs", True, 1, 1000)]
    assert [place["box"] for place in round.findings[0]["places"]] == [3]


def test_a_correction_takes_away_the_blame_that_a_misreading_gave(tmp_path):
    rounds = stored(tmp_path, f"{SEEN};{WINNER_TAKEN};{NEXT}")
    line = "amend 1 holds 1 TS 5C because it was a five"
    preview = rounds.preview(1, line)
    for _ in range(2):
        rounds.correct(1, "once", line, preview["judged"], "Zoé")
    round = judged(rounds.reports()).rounds[0]
    assert (round.findings, preview["balances"]) == ([], [])
    assert (round.report["boxes"][0]["multiple"], len(round.report["rulings"])) == (-1, 1)


def test_the_same_cards_all_night_are_no_finding_since_shuffles_are_not_seen(tmp_path):
    reports = stored(tmp_path, ";".join([f"{SEEN};sweep"] * 10)).reports()
    assert [(report["alerts"], report["notices"]) for report in reports] == [([], [])] * 10


def test_rounds_line_up_by_their_cards_with_the_clock_an_hour_out():
    record = night(1)
    footage = [report for report in record[10:50] if report["round"] != 30]
    rounds = judged(footage, record[:19] + record[20:], late=-3600).rounds
    assert [each.record and each.record.report["round"] for each in rounds] == [
        None if report["round"] == 20 else report["round"] for report in footage
    ]
    found = {each.report["round"]: brief(each) for each in rounds if each.findings}
    assert found == {20: [("not_recorded", False, None, None)], 31: [("not_in_footage", False, None, None)]}


def by_value(report):
    """As a shoe that tells no suits gives it."""

    def plain(hand):
        return hand | {"cards": [("X" if face[0] in "TJQK" else face[0]) + "*" for face in hand["cards"]]}

    boxes = [box | {"hands": list(map(plain, box["hands"]))} for box in report["boxes"]]
    return report | {"dealer": plain(report["dealer"]), "boxes": boxes}


@pytest.mark.parametrize("told", [dict, by_value])
def test_a_night_lines_up_with_its_own_record_and_with_no_other(told):
    footage = night(1)
    own = judged(footage, list(map(told, footage))).rounds
    assert [(each.record.report["round"], each.findings) for each in own] == [(n, []) for n in range(1, 61)]
    for seed in range(2, 6):
        assert [each for each in judged(footage, list(map(told, night(seed)))).rounds if each.record] == []


def test_boxes_that_were_numbered_otherwise_are_no_difference():
    record = night(1, 10)
    footage = [each | {"boxes": [box | {"box": box["box"] + 1} for box in each["boxes"]]} for each in record]
    outcome = judged(footage, record, same_numbers=False)
    assert [each.findings for each in outcome.rounds] == [[]] * 10
    assert {ours - theirs for ours, theirs in outcome.renumbered.items()} == {1}


def test_most_money_comes_first_and_what_is_not_proven_last():
    order = [(True, 1, 5000), (True, 4, None), (True, 2, 1000), (True, 1, None), (False, None, None)]
    findings = [dict(zip(("proven", "stakes", "amount"), each, strict=True)) for each in order]
    weights = [weight(finding, 500) for finding in findings]
    assert weights == sorted(set(weights))


def test_a_mispay_comes_back_when_a_mistaken_correction_is_undone(tmp_path):
    rounds = stored(tmp_path, f"{SEEN};{WINNER_TAKEN};{NEXT}")

    def dealer_holds(cards):
        line = f"amend 1 holds D {cards} because misread"
        rounds.correct(1, cards, line, rounds.preview(1, line)["judged"], "Zoé")
        return brief(judged(rounds.reports()).rounds[0]), rounds.corrected(1).unjudged

    assert dealer_holds("7D 4H QH") == ([], [1, 3])  # With 21, both boxes lose.
    assert dealer_holds("7D AH") == ([("mispay", True, 1, None)], [3])  # With 18, box 1 wins as first read.
    assert dealer_holds("7D X*") == ([("mispay", True, 1, None)], [])


def test_a_round_is_cut_off_if_the_footage_ends_in_it_and_not_if_it_starts_in_it(tmp_path):
    rounds = stored(tmp_path, f"{DEAL};partial;QH@D;checked D 1 3;sweep;{DEAL}")
    assert [rounds.is_cut_off(number) for number in (1, 2)] == [False, True]


def test_a_round_in_which_time_is_missing_proves_nothing(tmp_path):
    report = stored(tmp_path, f"{SEEN};{WINNER_TAKEN};{NEXT}").reports()[0]
    (round,) = judge([(0, report)], [], True, broken={1}).rounds
    assert (round.label, brief(round)) == ("doubtful", [("mispay", False, None, None)])
