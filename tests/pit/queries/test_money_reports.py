import html
import json
import re
from collections import Counter
from datetime import date
from decimal import Decimal

import pytest
from typer.testing import CliRunner

from assistant.cli.export import app
from assistant.config import TableConfig
from assistant.game import PRESETS
from assistant.pit.queries.periods import Days
from assistant.pit.queries.turns import Sign, turns_of
from assistant.table.simulation import Simulation
from assistant.web.pit import reports
from tests import loopback
from tests.pit.playing import LOSS, WIN, get, results, write_past
from tests.pit.queries.test_reports import sheet

BANK = "Shifts", "Shifts not counted", "Drop", "Win", "Hold (%)", "Tips"
WINTER = {"first": "2024-12-15", "last": "2025-02-28"}


def shift(closing, drop, *between):
    return ["bank open 1000", *between, f"bank close {closing}", *([f"bank drop {drop}"] if drop else [])]


def columns(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def words(served, path, **query):
    page = get(served, path, **query).text.partition("<main")[2]
    return " ".join(html.unescape(re.sub(r"<.*?>", " ", page, flags=re.DOTALL)).split())


@pytest.fixture
def winter(either_config, tmp_path):
    """Table 1 plays in euros, table 2 in pounds and table 3 with no shift. Gaming days start at noon."""
    config = either_config.model_copy(update={"tables": [TableConfig(id=id) for id in "123"]})
    write_past(
        config,
        ("2024-12-31T20:00+01:00", ["bank open 1000", "dealer Ana", *LOSS]),
        ("2025-01-01T12:30+01:00", [*LOSS, "incident note Past noon", "bank close 720", "bank drop 400"]),
        ("2025-01-10T14:00+01:00", [*shift(900, 300, "bank fill 100"), "bank tips 7"]),  # Wins 100.
        ("2025-01-10T22:00+01:00", [*shift(250, 500, "bank credit 200", *WIN), "bank tips 3"]),  # Loses 50.
        ("2025-01-11T20:00+01:00", shift(800, None, "bank cash 900")),
        ("2025-02-01T20:00+01:00", ["bank open 1000", "bank cash 100"]),
    )
    pounds = tmp_path / "pounds.toml"
    pounds.write_text('extends = "montmartre"\ncurrency = "GBP"\n')
    write_past(config, ("2025-01-10T20:00+01:00", shift(900, 300)), table="2", rules=str(pounds))
    write_past(config, ("2025-01-10T20:00+01:00", LOSS), table="3")
    return config


def test_drop_win_and_hold_add_up_by_day_month_and_year(serve, winter):
    served = serve(winter)
    assert columns(sheet(served, by="day", **WINTER), "Gaming day", "Currency", "Rounds", *BANK) == [
        ("2024-12-31", "EUR", "1", "1", "0", "400.00", "120.00", "30.0", ""),
        ("2025-01-01", "EUR", "1", "0", "0", "", "", "", ""),
        ("2025-01-10", "EUR", "2", "2", "0", "800.00", "50.00", "6.3", "10.00"),
        ("2025-01-10", "GBP", "0", "1", "0", "300.00", "200.00", "66.7", ""),
        ("2025-01-11", "EUR", "0", "1", "1", "", "", "", ""),
        ("2025-02-01", "EUR", "0", "1", "1", "", "", "", ""),
    ]
    assert columns(sheet(served, by="month", table="1", **WINTER), "Month", "First gaming day", *BANK) == [
        ("2024-12", "2024-12-15", "1", "0", "400.00", "120.00", "30.0", ""),
        ("2025-01", "2025-01-01", "3", "1", "800.00", "50.00", "6.3", "10.00"),
        ("2025-02", "2025-02-01", "1", "1", "", "", "", ""),
    ]
    assert columns(sheet(served, by="year", **WINTER), "Year", "Last gaming day", "Currency", "Win") == [
        ("2024", "2024-12-31", "EUR", "120.00"),
        ("2025", "2025-02-28", "EUR", "50.00"),
        ("2025", "2025-02-28", "GBP", "200.00"),
    ]
    by_shift = sheet(served, by="shift", table="1", **WINTER)
    assert columns(
        by_shift, "Buy-ins keyed", "Drop", "Win", "House result", "Win less the cards’ result"
    ) == [
        ("0.00", "400.00", "120.00", "20.00", "100.00"),
        ("0.00", "300.00", "100.00", "0.00", ""),
        ("0.00", "500.00", "-50.00", "-10.00", "-40.00"),
        ("900.00", "", "", "0.00", ""),
        ("100.00", "", "", "0.00", ""),
    ]
    page = words(served, "/pit/reports", **WINTER)
    assert "Shifts 5 2 shifts not counted, and left out Drop €1,200.00 Win +€170.00 Hold 14.2%" in page
    assert "Shifts 1 Drop £300.00 Win +£200.00 Hold 66.7%" in page
    assert "January 2025 1 shift not counted, and left out €800.00 +€50.00 6.3% €10.00 3" in page
    assert "2024 15 Dec – 31 Dec €400.00 +€120.00 30.0%" in page


def test_every_kind_of_day_has_a_sheet_that_makes_sense(serve, winter, monkeypatch):
    served = serve(winter)

    def closing(day, table):
        return words(served, "/pit/reports/closing", first=day, table=table)

    across = closing("2024-12-31", "1")
    assert "Opened 20:00 Closed 1 Jan 12:30" in across
    assert "Cards’ result +€20.00 Win less the cards’ result +€100.00" in across
    assert "Past noon" in across
    after = closing("2025-01-01", "1")
    assert "Its money is on the sheet of 31 December 2024" in after
    assert "€400" not in after
    assert "= Win +€100.00 −€50.00 Hold 33.3% −10.0% Tips €7.00 €3.00" in closing("2025-01-10", "1")
    assert "= Win ≈ +€700.00 provisional; in no total Hold –" in closing("2025-01-11", "1")
    assert re.search("Closed Not closed .* = Win – Hold –", closing("2025-02-01", "1"))
    assert re.search("No shift was opened .* 1 round · Staked €10.00", closing("2025-01-10", "3"))

    monkeypatch.setattr(reports, "SHEETS_A_PAGE", 2)
    pages = [get(served, "/pit/reports/closing", first="2025-01-10", page=page).text for page in (1, 2, 3)]
    assert [re.findall(r'data-table="(\d)"', page) for page in pages] == [[], ["1", "2"], ["3"]]
    assert "Choose a single gaming day" in words(served, "/pit/reports/closing", **WINTER)


def test_a_summary_says_when_it_lists_only_the_first_balances(serve, either_config, monkeypatch):
    monkeypatch.setattr(reports, "MOST_BALANCES", 1)
    voids = [f"void {round} because misdealt" for round in (1, 2, 3)]
    write_past(either_config, ("2025-01-10T20:00+01:00", [*LOSS * 3, *voids, "owed 2 1 written-off"]))
    served = serve(either_config)
    for table, listed in ("", ["first 1", "Round 1", "Round 2"]), ("1", ["Round 1", "Round 3", "Round 2"]):
        page = words(served, "/pit/reports/closing", table=table, **WINTER).partition("Balances still open")[
            2
        ]
        assert re.findall(r"first 1|Round \d", page) == listed


def test_an_estimate_is_called_one_and_is_never_headlined(serve):
    served = serve()
    served.send("bet 1 57", *LOSS[1:])
    assert re.search("<dt>Cards’ result</dt>.*?\\+€57.00", get(served, "/pit/reports").text)
    served.send("bet 1 43", *LOSS[1:], "void 2 because misdealt", "repeat", *LOSS[1:])
    assert "<dt>Cards’ result" not in get(served, "/pit/reports").text
    for path in "/pit/reports", "/pit/reports/closing", "/pit/reports/shadow":
        assert re.search(
            r"Cards’ result \(estimate\) ≈ \+€100.00 (· |Stakes confirmed )57%", words(served, path)
        )
    assert columns(sheet(served, by="day"), "Stakes confirmed (%)", "House result is an estimate") == [
        ("57.0", "1")
    ]


def test_each_wager_has_a_row(serve, tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text('extends = "montmartre"\nside_bets = ["perfect-pairs"]\n')
    served = serve(rules=str(rules))
    served.send("bet 1 10", "behind 1 20", "side 1 perfect-pairs 5", "8S AH 8S", "insure 1", "split")
    served.send("3D", "double", "TC", "9C", "stand", "7D")  # 21 doubled and 17, against 18.
    served.send("play 1", "AS 9H KD", "8C", "amount 1 50", *LOSS, *WIN, "void 4 because misdealt")
    served.send("amend 3 holds 1 TS KD because misread")
    served.send("bet 1 10", "TS AH 9S", "insure 1", "stand", "KD")
    names = "Round", "Bettor", "Hand", "Wager", "Outcome", "Staked", "House result", "House result in stakes"
    assert columns(sheet(served, by="wager"), *names) == [
        ("1", "1", "1", "Main", "Wins", "20.00", "-20.00", "-2"),
        ("1", "2", "1", "Main", "Wins", "40.00", "-40.00", "-2"),
        ("1", "1", "2", "Main", "Loses", "10.00", "10.00", "1"),
        ("1", "2", "2", "Main", "Loses", "20.00", "20.00", "1"),
        ("1", "1", "", "Insurance", "Loses", "5.00", "5.00", "1"),
        ("1", "1", "", "Perfect Pairs", "Wins", "5.00", "-125.00", "-25"),
        ("2", "1", "1", "Main", "Blackjack", "", "", "-1.5"),
        ("3", "1", "1", "Main", "Wins", "10.00", "-10.00", "-1"),
        ("5", "1", "1", "Main", "Loses", "10.00", "10.00", "1"),
        ("5", "1", "", "Insurance", "Wins", "5.00", "-10.00", "-2"),
    ]


@pytest.mark.parametrize("preset", sorted(PRESETS))
def test_the_wagers_of_a_round_add_up_to_the_result_that_was_shown(serve, preset):
    served, simulation = serve(rules=preset), Simulation(PRESETS[preset], seed=5, boxes=5)
    for _ in range(20):
        served.send(*simulation.round())
    summed = Counter()
    for row in sheet(served, by="wager"):
        for name in "Staked", "House result":
            summed[int(row["Round"]), name] += 100 * Decimal(row[name])
    for report in results(served.table):
        own = summed[report["round"], "Staked"], summed[report["round"], "House result"]
        assert own == (report["staked"], report["house"]), json.dumps(report)
    assert len(summed) == 40


def test_a_download_of_wagers_has_a_limit_and_the_command_has_none(serve, config, monkeypatch):
    monkeypatch.setattr(reports, "MOST_ROUNDS_OF_WAGERS", 1)
    served = serve(config)
    served.send(*shift(810, 200, *WIN, *LOSS))
    refusal = get(served, "/api/pit/export.csv", by="wager")
    assert (refusal.status_code, "at most 1 rounds" in refusal.text) == (422, True)
    assert "by=wager" not in get(served, "/pit/reports").text
    for by, rows in ("wager", 2), ("shift", 1), ("month", 1), ("year", 1):
        written = CliRunner().invoke(app, ["csv", "--by", by, "--data", str(config.data)]).stdout
        assert len(written.splitlines()) == 1 + rows


def test_a_dealers_results_can_be_hidden_and_their_errors_kept(serve, config):
    served = serve(config.model_copy(update={"dealer_results": False}))
    served.send("dealer Ana", "bet 1 777", *LOSS[1:], "dealer Bob", *LOSS)  # 777 is over the limit.
    names = "Dealer", "Staked", "House result"
    assert columns(sheet(served, by="dealer"), *names, "Dealing errors") == [
        ("Ana", "", "", "1"),
        ("Bob", "", "", "0"),
    ]
    for by in "round", "wager":
        assert columns(sheet(served, by=by), *names) == [("", "777.00", "777.00"), ("", "10.00", "10.00")]
        assert columns(sheet(served, by=by, dealer="Ana"), *names) == [("Ana", "", "")]
    assert columns(sheet(served, by="day", dealer="Ana"), *names[1:]) == [("", "")]
    whole = words(served, "/pit/reports")
    assert ("€787.00" in whole, "€777" in whole.partition("By dealer")[2]) == (True, False)
    for path in "/pit/reports", "/pit/reports/closing", "/pit/reports/shadow", "/pit/rounds":
        assert "€" not in words(served, path, dealer="Ana")


def test_times_in_a_csv_are_the_cctvs_and_the_gaming_day_is_the_houses(serve, config):
    write_past(config, ("2025-01-10T11:59+01:00", shift(810, 200, *WIN)))
    served = serve(config.model_copy(update={"cctv_offset": 120}))
    for by, time in ("shift", "12:01:00"), ("round", "12:01:10"), ("wager", "12:01:10"):
        assert columns(sheet(served, by=by), "Gaming day", "Time") == [("2025-01-09", f"2025-01-10 {time}")]


def test_the_link_to_alerts_still_open_lists_that_day_alone(serve, config):
    write_past(config, *((f"2025-01-{day}T20:00+01:00", [*WIN, "5C", *LOSS]) for day in (10, 11, 12)))
    served = serve(config)
    page = get(served, "/pit/reports/closing", first="2025-01-11").text
    link = html.unescape(re.search(r'href="([^"]*)">\d still open', page)[1])
    assert re.findall(r"· Round (\d+)", loopback.get(served.url + link).text) == ["4", "3"]  # Of six.


@pytest.mark.parametrize(
    ("query", "complaint"),
    [
        ({"first": "2025-02-30"}, "Cette date n’est pas valable"),
        ({"first": "2025-02-02"}, "La dernière journée précède la première"),
        ({"table": "<7>"}, "pas de table « &lt;7&gt; »"),
    ],
)
def test_a_bad_form_comes_back_as_it_was_sent_with_its_fault_in_its_language(serve, query, complaint):
    answer = get(
        serve(), "/pit/reports/closing", **{"last": "2025-02-01", "table": "1", "lang": "fr"} | query
    )
    assert (answer.status_code, complaint in answer.text.replace("\xa0", " ")) == (422, True)
    assert 'name="last" value="2025-02-01"' in answer.text


def test_the_arrows_step_by_whole_months_and_years():
    february, week = Days(date(2024, 2, 1), date(2024, 2, 29)), Days(date(2024, 2, 1), date(2024, 2, 7))
    assert february.neighbour(1) == (date(2024, 3, 1), date(2024, 3, 31))
    assert Days.around(february.first, "year").neighbour(-1) == (date(2023, 1, 1), date(2023, 12, 31))
    assert week.neighbour(-1) == (date(2024, 1, 25), date(2024, 1, 31))


def test_a_turn_runs_to_the_next_dealer_or_the_closing():
    signs = [(1, "dealt", "Ana"), (2, "came", "Bob"), (3, "dealt", "Ana"), (4, "closed"), (5, "dealt", "Bob")]
    assert turns_of(Sign(*sign) for sign in signs) == [("Ana", 1, 2), ("Bob", 2, 4), ("Bob", 5, None)]


def test_a_sheet_counts_the_rounds_that_none_of_its_shifts_includes(serve, either_config):
    write_past(
        either_config,
        ("2025-01-10T13:00+01:00", LOSS),
        ("2025-01-10T14:00+01:00", shift(900, 300, *WIN)),
        ("2025-01-10T22:00+01:00", [*LOSS, *WIN]),
        ("2025-01-11T14:00+01:00", shift(900, 300, *WIN)),
    )
    served = serve(either_config)
    with_strays, clean = (words(served, "/pit/reports/closing", first=f"2025-01-{day}") for day in (10, 11))
    assert "Rounds settled with no shift open: 3." in with_strays
    assert "no shift open" not in clean


def test_a_hash_sign_in_a_rulings_reason_is_printed_as_typed(serve, config):
    write_past(config, ("2025-01-10T14:00+01:00", shift(900, 300, *WIN, "void 1 because camera ＃2")))
    assert "camera #2" in words(serve(config), "/pit/reports/closing", first="2025-01-10")
