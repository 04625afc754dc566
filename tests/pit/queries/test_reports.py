import csv
import io
import re

import pytest

from assistant.config import TableConfig
from assistant.pit.figures import Figures
from assistant.pit.queries import csv_export, search
from assistant.pit.queries.csv_format import as_text
from assistant.web.pit.charts import bar_chart
from tests.pit.playing import LOSS, WIN, get, journalled, rounds, write_past

NIGHT = {"first": "2025-10-25"}  # The clocks went back at 03:00.


@pytest.fixture
def night(either_config):
    write_past(
        either_config,
        ("2025-10-25T11:50+02:00", ["dealer Ana", *WIN]),
        ("2025-10-25T23:59+02:00", [*LOSS, "repeat", *LOSS[1:], "play 1", *WIN[1:]]),
        ("2025-10-26T02:30+02:00", ["dealer =Léo", "shuffle", "burn none", "bet 1 900", *LOSS[1:]]),
        ("2025-10-26T02:30+01:00", ["bet 1 12.50", *WIN[1:], "fix 4 8D", "bet 1 10", "TS", "abandon"]),
        ("2025-10-26T12:00+01:00", WIN),
    )
    return either_config


def sheet(served, **query):
    text = get(served, "/api/pit/export.csv", **query).content.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text), delimiter="," if query.get("lang", "en") == "en" else ";"))


def found(served, **query):
    return [int(number) for number in re.findall(r"· Round (\d+)", get(served, "/pit/rounds", **query).text)]


def test_a_night_adds_up_by_day_dealer_and_shoe(serve, night):
    served = serve(night)
    days = sheet(served, by="day", first="2025-10-24", last="2025-10-26")
    assert [(day["Gaming day"], day["Rounds"]) for day in days] == [
        ("2025-10-24", "1"),
        ("2025-10-25", "6"),
        ("2025-10-26", "1"),
    ]
    expected = {
        "Staked": "932.50",
        "House result": "907.50",
        "Void or incomplete": "1",
        "Unknown stakes": "1",
        "Stakes confirmed (%)": "79.1",  # 922.50 of 932.50, on four boxes of five.
        "Dealing errors": "1",
        "Reader errors": "1",
        "Rounds an hour": "90",
        "Usual pace": "212",
    }
    assert {name: days[1][name] for name in expected} == expected
    assert [(row["Dealer"], row["Staked"]) for row in sheet(served, by="dealer", **NIGHT)] == [
        ("'=Léo", "912.50"),
        ("Ana", "20.00"),
    ]
    assert [(row["Shoe"], row["Rounds"]) for row in sheet(served, by="shoe", **NIGHT)] == [
        ("1", "3"),
        ("2", "3"),
    ]
    assert len(re.findall(r"<title>02:00: \d+</title>", get(served, "/pit/reports", **NIGHT).text)) == 4

    served.send("void 5 because the stake was refused")
    assert sheet(served, by="table", **NIGHT)[0]["House result"] == "7.50"


def test_rounds_are_found_by_time_dealer_alert_and_number(serve, night, monkeypatch):
    served = serve(night.model_copy(update={"cctv_offset": 120}))
    assert found(served, table="", dealer="", since="", number="") == [8, 7, 6, 5, 4, 3, 2, 1]
    assert found(served, since="2025-10-26T02:32", until="2025-10-26T02:32") == [7, 6, 5]
    assert found(served, dealer="Ana", since="2025-10-25T20:00") == [2, 3, 4]
    assert found(served, alert="any") == [7, 5]
    assert found(served, alert="stake_out_of_limits", dealer="=Léo", table="1") == [5]
    assert found(served, number=3) == [3]
    assert found(served, table="2") == []
    monkeypatch.setattr(search, "PAGE", 3)
    assert found(served, before=rounds(served)[5].id) == [5, 4, 3]


def test_french_and_italian_sheets_have_semicolons_decimal_commas_and_a_mark(serve, config, monkeypatch):
    monkeypatch.setattr(csv_export, "_PAGE", 2)
    served = serve(config)
    served.send("dealer Inès", "bet 1 12.50", *WIN[1:], *LOSS, *LOSS, *LOSS)
    assert get(served, "/api/pit/export.csv", lang="fr").content.startswith(b"\xef\xbb\xbfJourn")
    french = sheet(served, lang="fr")
    assert [row["Coup"] for row in french] == ["1", "2", "3", "4"]
    assert (french[0]["Croupier"], french[0]["Résultat maison"]) == ("Inès", "-12,50")
    assert sheet(served, lang="it")[0]["Puntate"] == "12,50"


@pytest.mark.parametrize("text", ["=1+1", "+33", "-x", "@SUM(A1)", " =1", "\t=1", "007", "1-2", "3E4"])
def test_peoples_text_is_never_a_formula_or_a_date(text):
    assert as_text(text).startswith("'")


def test_plain_text_is_left_alone_and_no_formula_hides_behind_a_separator():
    assert [as_text(text) for text in ("Anne-Marie", "12", "7B")] == ["Anne-Marie", "12", "7B"]
    assert as_text("x,=1;@y") == "x,'=1;'@y"


def test_figures_by_dealer_can_be_switched_off(serve, config):
    served = serve(config.model_copy(update={"dealer_figures": False}))
    served.send("dealer Zoltan", *WIN)
    for path in "/pit/reports", "/pit/reports/closing", "/pit/reports/shadow", "/api/pit/export.csv":
        answer = get(served, path, table="1")
        assert (answer.status_code, "Zoltan" in answer.text) == (200, False)
        assert get(served, path, dealer="Zoltan").status_code == 422
    assert get(served, "/api/pit/export.csv", by="dealer").status_code == 422


def test_the_closing_report_prints_each_journals_head(serve):
    served = serve()
    served.send(*WIN, "table closed")
    head = journalled(served.table)[-1]
    assert f"{head.seq}:{head.hash}" in get(served, "/pit/reports/closing").text


def test_the_morning_report_tells_what_shadow_tables_followed_doubted_and_found(serve, config):
    served = serve(config.model_copy(update={"tables": [TableConfig(shadow=True), TableConfig(id="2")]}))
    served.send("bet 1 10", "5S 9H 6D", "9C", "stand", "KC")  # Was the 11 doubled?
    rounds(served)
    served.send(*WIN, "5C", "play 1", "? 9H 7D", *WIN)
    served.send(*WIN, table="2")
    page = get(served, "/pit/reports/shadow").text
    followed, doubted, findings = page.split('<h3 class="eyebrow">')[1:]
    assert "3 of 4 rounds" in followed
    assert "alert=unread_card" in doubted
    assert "alert=doubt" in doubted
    assert "alert=dealer_overdraw" in findings


@pytest.mark.parametrize(
    ("query", "complaint"),
    [
        ({"first": "2025-02-02", "last": "2025-02-01"}, "comes before"),
        ({"first": "2020-01-01", "last": "2025-01-01"}, "at most 366 days"),
        ({"first": "9999-12-31"}, "must lie between"),
    ],
)
def test_an_impossible_period_is_refused_with_its_cause(serve, query, complaint):
    answer = get(serve(), "/pit/reports", **query)
    assert (answer.status_code, complaint in answer.text) == (422, True)


def test_unknown_stakes_are_not_confirmed_ones():
    assert Figures(boxes=2, unknown_stakes=2).confirmed_share == 0
    assert Figures().confirmed_share is None


def test_bars_hang_from_zero_between_round_levels():
    chart = bar_chart(["a", "b"], [300, -100])
    assert [level for _, level in chart.levels] == [-100, 0, 100, 200, 300]
    assert [(bar.y, bar.height) for bar in chart.bars] == [(0, 75), (75, 25)]
    assert bar_chart(["a"], [0]).bars == []
