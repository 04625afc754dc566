"""However a result came to change, the pit shows one net amount a box."""

import re

import pytest

from assistant.game import PRESETS
from assistant.store.journal.journal import Journal
from assistant.table.commands import Command
from assistant.table.table import Table
from tests.pit.playing import LOSS, WIN, acknowledge_all, alerts, get, reindexed, rounds, tiles
from tests.waiting import eventually

TWO_BOXES = ["bet 1 10", "bet 2 20", "TS TH 9H 7D 7C", "stand", "stand", "KC"]  # 17 and 17 lose to 19.


def owed(alert):
    return {debt["box"]: debt["amount"] for debt in alert.detail["balances"] if debt["amount"]}


def closing(served, section):
    found = re.search(f'id="{section}".*?</section>', get(served, "/pit/reports/closing").text, re.DOTALL)
    return [cell.strip() for cell in re.findall("<td.*?>(.*?)</td>", found[0], re.DOTALL)]


def test_several_rulings_give_one_alert_with_the_net_amount(serve):
    served = serve()
    served.send(*LOSS, *WIN, "amend 1 holds 1 TS KD because a", "amend 1 holds 1 TS 9D because b")
    (alert,) = reindexed(served)
    assert (alert.kind, alert.open, owed(alert)) == ("ruled", True, {1: 1000})  # It lost 10, and pushes.


def test_closing_each_balance_closes_the_alert_and_the_closing_report_lists_the_rest(serve):
    served = serve()
    served.send(*TWO_BOXES, "amend 1 holds D 9H 8C because a", "owed 1 1 written-off")
    (alert,) = alerts(served)
    assert (alert.open, owed(alert)) == (True, {2: 2000})
    assert closing(served, "owed") == ["2", "€20.00", "", "−€20.00"]
    assert closing(served, "written_off") == ["1", "€10.00", ""]
    served.send("owed 1 2 paid")
    (closed,) = reindexed(served)
    assert (closed.id, closed.open, closing(served, "owed")) == (alert.id, False, [])
    assert [debt["how"] for debt in closed.detail["debts_closed"]] == ["written-off", "paid"]


def test_a_ruling_after_an_acknowledgement_is_told_afresh_and_counted_once(serve):
    served = serve()
    served.send(*WIN, "void 1 because a")
    acknowledge_all(served)
    served.send(*WIN, "amend 2 stake 1 30 because a")
    acknowledge_all(served)
    served.send("amend 2 holds 1 TS 6D because b")
    assert [(alert.ended, alert.open) for alert in reindexed(served)[1:]] == [
        ("replaced", False),
        (None, True),
    ]
    assert closing(served, "owed") == ["1", "", "€10.00", "+€10.00", "1", "", "€40.00", "+€10.00"]


def test_nothing_is_owed_while_a_ruling_leaves_the_round_short(serve):
    served = serve()
    served.send(*LOSS, *WIN, "amend 1 holds D 9H 2C because a")
    (ruled,) = [alert for alert in alerts(served) if alert.kind != "dealer_underdraw"]
    assert (ruled.open, ruled.detail["after"]["status"], owed(ruled)) == (True, "incomplete", {})
    served.send("complete 1 6C because b")
    assert [owed(alert) for alert in reindexed(served) if alert.open] == [{1: 1000}]


def test_a_void_in_mid_round_owes_back_the_bust_stake(serve):
    served = serve()
    served.send(*TWO_BOXES[:3], "KD", "void 1 because a")
    assert [owed(alert) for alert in reindexed(served)] == [{1: 1000}]


def test_a_croupiers_corrections_give_the_net_change_until_a_ruling_names_the_balance(serve):
    served = serve()
    served.send(*LOSS, "fix 3 KD", "fix 3 9D")
    (alert,) = alerts(served)
    assert [(box["before"]["net"], box["owed"]) for box in alert.detail["boxes"]] == [("-10.00", "10.00")]
    served.send("amend 1 holds 1 TS KD because a")
    corrected, ruled = reindexed(served)
    assert ([box["owed"] for box in corrected.detail["boxes"]], owed(ruled)) == ([None], {1: 1000})


def test_one_slip_put_right_hand_by_hand_is_one_error(serve):
    served = serve()
    served.send(*TWO_BOXES, "holds 1 TS 9D", "holds 2 TH 9C")
    (round,) = rounds(served)
    assert round.reader_errors + round.open_errors + round.keypad_errors + round.dealing_errors == 1


def test_the_closing_report_lists_what_is_left_of_a_write_off(serve):
    served = serve()
    served.send(*LOSS, "amend 1 holds 1 TS KD because a", "owed 1 1 written-off")
    assert closing(served, "written_off") == ["1", "€20.00", ""]  # It lost 10, and wins 10.
    served.send("amend 1 holds 1 TS 9D because b")
    assert closing(served, "written_off") == ["1", "€10.00", ""]  # It pushes.


def test_a_balance_that_rests_on_a_withdrawn_result_is_marked(serve):
    served = serve()
    served.send(*LOSS, "abandon", "void 1 because a")
    (alert,) = [alert for alert in reindexed(served) if alert.kind == "ruled"]
    assert (owed(alert), alert.detail["balances"][0]["unsure"]) == ({1: 1000}, True)
    assert closing(served, "owed") == ["1", "€10.00 ?", "", "−€10.00"]
    served.send("moved 1 1 0")
    assert closing(served, "owed") == []
    assert [alert.open for alert in reindexed(served) if alert.kind == "ruled"] == [False]


def test_a_correction_to_a_box_that_no_ruling_touched_keeps_its_amount(serve):
    served = serve()
    served.send(*TWO_BOXES, "amend 1 holds 1 TS KD because a", "holds 2 TH 9C")
    by_kind = {alert.kind: alert for alert in reindexed(served)}
    assert [box["owed"] for box in by_kind["result_changed"].detail["boxes"]] == [None, "20.00"]
    assert owed(by_kind["ruled"]) == {1: 2000}


def test_an_abandoned_round_gives_all_that_lay_on_each_box(serve):
    served = serve()
    served.send("bet 1 10", "behind 1 15", "6S 7D 5H", "double", "abandon")
    (alert,) = alerts(served)
    assert [box["before"]["stake"] for box in alert.detail["boxes"]] == ["50.00"]


def test_the_floor_gives_a_tables_takings_in_its_present_currency_alone(serve):
    served = serve()
    served.send(*WIN, 'rules {"currency": "USD"}', *LOSS, *LOSS, 'rules {"currency": "EUR"}')
    eventually(
        lambda: (
            (tile := tiles(served).get("1"))
            and (tile["currency"], (tile["today"] or {}).get("house")) == ("EUR", -1000)
        )
    )


def test_an_unconfirmed_stake_was_never_shown_as_a_payout_so_nothing_is_owed_on_it(serve):
    served = serve()
    served.send("bet 1 50", *WIN[1:], "repeat", "AS 7D KH", "stake 1 30")  # 75 was never shown.
    served.send("repeat", *LOSS[1:], "fix 3 KD")
    (alert,) = reindexed(served)
    (box,) = alert.detail["boxes"]
    assert (box["before"]["multiple"], box["after"]["multiple"], box["owed"]) == (-1, 1, None)


@pytest.mark.parametrize(("source", "counted"), [("keypad", (0, 1)), ("shoe", (1, 0))])
def test_a_wrong_card_is_a_readers_error_only_if_a_reader_gave_cards(serve, config, source, counted):
    with Journal(config.folder_of("1") / "journal.sqlite", table="1") as journal:
        table = Table(journal, PRESETS["montmartre"])
        for line in ("bet 1 10", "TS 9H 7D", "stand", "KC", "fix 3 8D"):
            table.enter(Command(line, line, source=source if line[0].isupper() else "keypad"))
        journal.commit()
    [round] = rounds(serve(config))
    assert (round.reader_errors, round.open_errors) == counted
