import re
import time

import cv2
import numpy as np
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from assistant.cards import Card
from assistant.config import TableConfig
from assistant.pit.index.alerts import KINDS
from assistant.readers.sightings import Health, Passed
from assistant.web.catalogs import messages
from tests import loopback
from tests.pit.playing import LOSS, WIN, results, rounds


def film(served, faces):
    for face in faces.split():
        picture = cv2.putText(np.full((90, 160, 3), 255, np.uint8), face, (9, 60), 0, 2, (0, 0, 0), 3)
        jpeg = cv2.imencode(".jpg", picture)[1].tobytes()
        served.table.report(
            "shoe-camera", Passed(time.monotonic(), time.monotonic_ns(), Card.parse(face), picture=jpeg)
        )


def test_a_dispute_goes_from_alert_to_ruling_on_a_phone(serve, config, phone):
    served = serve(config.model_copy(update={"tables": [TableConfig(id="2"), TableConfig(id="1")]}))
    served.send("dealer <b>Ana</b>", "bet 3 25")
    phone.goto(f"{served.url}/pit")
    tiles = phone.locator(".tile")
    expect(tiles.last).to_contain_text("<b>Ana</b>")

    film(served, "TS 9H 7D")
    served.send("stand")
    film(served, "KC")
    served.send("fix 3 9D", *WIN)
    expect(tiles.first).to_contain_text(
        re.compile(r"Table 2.*Result changed.*-€25 → €0.*€25 owed to the box")
    )
    tiles.first.get_by_role("link", name="Review").tap()

    expect(phone.locator("#felt .card")).to_have_count(4)  # The buttons are there before their script.
    phone.get_by_role("button", name="First step").tap()
    expect(phone.locator("#felt .card")).to_have_count(0)
    for _ in range(3):
        phone.get_by_role("button", name="Step forward").tap()
    expect(phone.locator("#felt .newest .card")).to_have_attribute("aria-label", "7 of diamonds")
    expect(phone.locator("#moment")).to_contain_text(re.compile("Box 3.*Shoe camera"))
    expect(phone.locator("#moment img")).to_have_js_property("naturalWidth", 160)
    phone.get_by_role("button", name="Acknowledge").tap()
    expect(phone.locator(".alert.closed")).to_contain_text("Acknowledged")

    phone.get_by_role("button", name="Amend").tap()
    for choice in "9 of diamonds", "7", "7 of diamonds":
        phone.locator("#ruling").get_by_role("button", name=choice, exact=True).last.tap()
    phone.get_by_label("Reason").fill("the picture shows a seven")
    phone.get_by_role("button", name="Record the ruling").tap()
    expect(phone.locator("[data-kind=ruling]")).to_contain_text("the picture shows a seven")
    expect(phone.locator("#owed b")).to_have_text("Box 3 owes the house: €25 ?")  # It had two results.
    assert results(served.table)[0]["boxes"][0]["net"] == "-25.00"
    assert phone.evaluate("document.documentElement.scrollWidth") == 390

    phone.get_by_role("link", name="Floor").tap()
    tiles.first.get_by_role("button", name="Acknowledge").tap()
    expect(tiles.first).to_contain_text("Table 1")
    served.table.report("shoe", Health(time.monotonic(), "down", "absent"))
    expect(tiles.first).to_contain_text(re.compile("Table 2.*Shoe · not connected"))


def test_a_changed_result_that_is_in_doubt_is_marked_until_it_is_answered(serve, phone):
    served = serve()
    served.send("bet 1 10", "TS 9H", "gap", "7D", "stand", "KC", "fix 3 9D")  # It lost 10, and pushes.
    phone.goto(f"{served.url}/pit")
    expect(phone.locator(".change em")).to_have_text("€10 owed to the box ?")
    served.send("ok cards_missing")
    expect(phone.locator(".change em")).to_have_text("€10 owed to the box")


def test_balances_are_closed_from_the_floor_and_a_doubt_names_its_boxes(serve, phone):
    served = serve()
    served.send("bet 1 10", "bet 2 20", "TS TH 9H KD 7C", "stand", "stand", "KC")
    served.send("amend 1 holds 1 TS 7D and 2 TH KD because the cards were crossed")
    phone.goto(f"{served.url}/pit")
    expect(phone.locator(".alert .balance b")).to_have_text(
        ["Box 1 owes the house: €20", "The house owes box 2: €40"]
    )
    phone.get_by_role("button", name="Paid", exact=True).tap()
    expect(phone.locator(".balances")).to_contain_text("✓ Paid")
    phone.get_by_role("button", name="Written off").tap()
    expect(phone.locator(".tile.calm")).to_be_visible()
    closed = [(debt["box"], debt["how"]) for debt in results(served.table)[0]["debts_closed"]]
    assert closed == [(1, "written-off"), (2, "paid")]

    served.send(*WIN[:2], "gap", *WIN[2:], "sweep")
    expect(phone.locator(".doubts")).to_have_text("Box 1 · Cards may be missing")


def test_a_tile_scrolled_away_catches_up_and_unknown_stakes_lower_the_floors_share(serve, config, phone):
    served = serve(config.model_copy(update={"tables": [TableConfig(id=str(id)) for id in range(1, 7)]}))
    assert served.house.pit.catch_up(60)
    phone.goto(f"{served.url}/pit")
    last = phone.locator(".tile[data-table='6']")
    served.send(*WIN, table="1")
    served.send("dealer D14", "play 1", *WIN[1:], table="6")
    expect(phone.locator("#summary")).to_contain_text("50% confirmed")
    last.scroll_into_view_if_needed()
    expect(last).to_contain_text(re.compile("D14.*€00% confirmed"))


def test_a_round_left_unfinished_is_completed_from_the_pit_and_can_then_be_voided(serve, phone):
    served = serve()
    served.send(*WIN[:-1], *LOSS, *LOSS)
    phone.goto(f"{served.url}/pit/rounds/{rounds(served)[0].id}")
    for ruling, status, debts in ("Complete", "Settled", ["The house owes box 1: €10"]), ("Void", "Void", []):
        phone.get_by_role("button", name=ruling, exact=True).tap()
        if ruling == "Complete":
            phone.get_by_role("button", name="8", exact=True).tap()
        phone.get_by_label("Reason").fill("seen on the CCTV")
        phone.get_by_role("button", name="Record the ruling").tap()
        expect(phone.locator("h1 .badge")).to_have_text(status)
        expect(phone.locator("#owed b.warn")).to_have_text(debts)
    expect(phone.locator(".alert.closed").first).to_contain_text("Dealer’s hand unfinished")


def test_the_longest_round_prints_on_one_page(serve, phone):
    served = serve()
    served.send(*(f"bet {box} 10" for box in range(1, 8)))
    film(served, "2S 3S 4S 5S 6S 7S 8S TH 2H 3H 4H 5H 6H 7H 8H")
    for rank in "2345678":
        served.send("split")
        film(served, f"{rank}D")
        served.send("split")
        film(served, f"{rank}C")
        served.send("split")
        for suit in "SHDC":
            film(served, f"9{suit}")
            served.send("stand")
    film(served, "KD")
    served.send("fix 8 9H")
    phone.goto(f"{served.url}/pit/rounds/{rounds(served)[0].id}?lang=fr")
    expect(phone.locator("#final-felt .hand")).to_have_count(29)
    expect(phone.locator("#steps img")).to_have_count(58)
    assert len(re.findall(rb"/Type\s*/Page\b", phone.pdf(format="A4"))) == 1


def test_the_pages_fit_a_phone_and_have_no_serious_accessibility_fault(serve, phone):
    served = serve()
    served.send("dealer Ana", *WIN, "5C", *LOSS, "fix 3 KD", "bet 1 10", "TS")
    for path in "", "/rounds", f"/rounds/{rounds(served)[1].id}", "/reports":
        phone.goto(f"{served.url}/pit{path}?lang=it")
        faults = Axe().run(phone).response["violations"]
        assert [fault["id"] for fault in faults if fault["impact"] in ("serious", "critical")] == [], path
        assert phone.evaluate("document.documentElement.scrollWidth") == 390, path


def test_every_alert_has_a_name_and_every_report_renders_in_french(serve):
    assert {f"alert.{kind}" for kind in KINDS} <= messages("table pit", "fr").keys()
    served = serve()
    served.send(*WIN, "5C")
    rounds(served)
    for path, heading in ("", "Par table"), ("/closing", "Empreinte"), ("/shadow", "Constats"):
        assert heading in loopback.get(f"{served.url}/pit/reports{path}?lang=fr").text
