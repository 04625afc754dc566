import re
import zlib
from datetime import datetime, timedelta
from uuid import uuid4

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from assistant.config import TableConfig
from assistant.rulesfile import load_rules
from assistant.store.journal.journal import Journal
from assistant.table.commands import Command
from assistant.table.table import Table
from tests.pit.playing import LOSS, write_past

LONG_NAME = "Salon privé Napoléon-Bonaparte, blackjack_des_grandes_mises2"
DEALERS = "Anne-Sophie", "Jean-Baptiste", "Léo", "Mireille"
SIGNERS = "Mireille", "Christophe"


def busy_night(incidents=8):
    """33,060.50 + 17,000 + 3,000 − 38,120 − 12,000 is a win of 2,940.50. The cards make 1,800 of it."""
    yield "bank open 1000x10 500x20 100x100 25x200 10x200 5x200 1x100 0.50x40"
    yield from ("table closed", "table checking", "AS KD", "check next", "table open", "shuffle", "burn none")
    yield from ("bank fill 9000", "bank reverse 2 because c’était le bon de la table voisine")
    for turn in range(24):
        yield from (f"dealer {DEALERS[turn % 4]}", "shuffle", "burn none", "bet 3 100", *LOSS[1:])
        if turn % 3 == 0:
            yield f"bank fill 100x10 25x20 slip A-{4410 + turn}"
        if turn % 8 == 7:
            yield from ("bank credit 500x2", f"limits 10 {100 * turn}")
    for round, end in enumerate(("paid", "paid", "paid", "paid", "written-off", None), 1):
        yield f"void {round} because une carte a été dévoilée à la donne"
        yield from [f"owed {round} 3 {end}"] if end else []
    yield "incident 7 mispay 3 due 100 paid 600 recovered vu à la vidéo"
    for _ in range(incidents - 1):
        yield "incident complaint Un joueur conteste le total de la banque ; la vidéo confirme le coup."
    yield from ("table closed", "bank close 1000x9 500x16 100x90 25x180 10x150 5x190 1x95 0.50x31")
    yield from (
        "bank drop 1700",
        "bank reverse 15 because il manquait un zéro",
        "bank drop 17000",
        "bank tips 310",
    )


def write_signed(config, lines, table="1"):
    now = datetime.fromisoformat("2025-01-10T20:00+01:00")
    with Journal(config.folder_of(table) / "journal.sqlite", table=table, clock=lambda: now) as journal:
        playing = Table(journal, load_rules("montmartre"))
        for line in lines:
            playing.enter(Command(uuid4().hex, line, actor=SIGNERS[1], supervisor=True, signers=SIGNERS))
            now += timedelta(minutes=2)
        journal.commit()


def pages_printed(page, paper="A4"):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


def largest_words_printed(page):
    """Each page's text in its largest type, as glyph numbers."""
    streams = re.findall(
        rb"/FlateDecode\n/Length \d+>> stream\n(.*?)\nendstream", page.pdf(format="A4"), re.S
    )
    pages = [re.findall(rb"/F\d+ ([\d.]+) Tf(.*?)ET", zlib.decompress(each), re.S) for each in streams]
    return [re.findall(rb"<(\w+)>", max(runs, key=lambda run: float(run[0]))[1]) for runs in pages if runs]


def test_a_busy_night_reads_on_a_phone_in_french_and_prints_on_one_page(serve, config, page):
    tables = [TableConfig(name=LONG_NAME), TableConfig(id="2"), TableConfig(id="3")]
    config = config.model_copy(update={"tables": tables})
    write_signed(config, busy_night())
    write_past(config, ("2025-01-10T21:00+01:00", LOSS), table="2")
    served = serve(config)
    assert served.house.pit.catch_up(60)
    page.set_viewport_size({"width": 390, "height": 800})

    for path in "", "/shadow", "/closing":
        page.goto(f"{served.url}/pit/reports{path}?first=2025-01-10&lang=fr")
        assert page.evaluate("document.documentElement.scrollWidth") == 390, path
        assert not re.search(r"\d[ \xa0]+[+−]?\d[\d\u202f,]*\xa0€", page.inner_text("main")), path
    win = page.locator("#takings-table td").nth(1).bounding_box()
    assert win["x"] + win["width"] <= 390
    assert pages_printed(page) == 3  # The summary, and the two tables that played.

    page.locator("#takings-table").get_by_role("link").tap()
    sheet = page.locator(".sheet")
    for part, text in {
        ".money .opening": "Avance initiale 38 120,00 €",
        ".money .fills": "Avances complémentaires 12 000,00 €",
        ".money .credits": "Retours en caisse 3 000,00 €",
        ".money .closing": "Encaisse finale 33 060,50 €",
        ".money .drop": "Billets changés 17 000,00 €",
        ".money .win": "Résultat +2 940,50 €",
        ".money .hold": "17,3 %",
        ".money .tips": "Pourboires 310,00 €",
        ".money .difference": "+1 140,50 €",
        ".counts": "0,50 € × 40 × 31",
        ".movements": "1 500,00 € · bon A-4410 · Mireille + Christophe · 10 × 100 € · 20 × 25 €",
        ".movements li:has(s) >> nth=0": "Contre-passation à 20:18 · Mireille + Christophe · c’était le bon",
        ".happenings": "Limites · 10 € à 700 € → 10 € à 1 500 €",
        ".happenings .fault": "Jeux non conformes",
        ".incidents": "Trop-payé de 500,00 € · récupéré · Case 3",
        ".rulings li >> nth=4": "Dû à la case 3 : 100,00 € · Passé en pertes",
        "header": "registre officiel",
    }.items():
        expect(sheet.locator(part)).to_contain_text(text, use_inner_text=True)
    expect(sheet.locator(".turns li")).to_have_count(24)
    expect(sheet.locator(".signatures > *")).to_have_text(["Croupier", "Chef de table", "Caisse"])
    faults = Axe().run(page).response["violations"]
    assert [fault["id"] for fault in faults if fault["impact"] in ("serious", "critical")] == []
    for language in "fr", "it", "en":
        page.goto(f"{served.url}/pit/reports/closing?first=2025-01-10&table=1&lang={language}")
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert (pages_printed(page), pages_printed(page, "Letter")) == (1, 1), language


def test_what_does_not_fit_runs_on_to_a_second_page(serve, config, page):
    write_signed(config, busy_night(incidents=60))
    served = serve(config)
    assert served.house.pit.catch_up(60)
    page.goto(f"{served.url}/pit/reports/closing")
    expect(page.locator(".incidents li")).to_have_count(60)
    assert pages_printed(page) == 2
    first, second = largest_words_printed(page)
    assert first == second != []  # The table's name.


def test_a_late_fill_is_marked_and_every_paper_keeps_the_cctvs_clock(serve, config, page):
    config = config.model_copy(update={"cctv_offset": 3 * 3600})
    write_signed(config, ["bank open 1000", "bank fill 100", "bank close 1600", "bank 1 fill 500"])
    served = serve(config)
    assert served.house.pit.catch_up(60)
    page.goto(f"{served.url}/table/1/bank#shift/1")
    expect(page.locator(".entry", has_text="Entered after closing")).to_contain_text(re.compile("500.*23:06"))
    page.locator(".entry", has_text="Entered after closing").click()
    expect(page.locator("article.slip")).to_contain_text(re.compile("Entered after closing.*23:06"))

    earliest = datetime.now(config.zone) + timedelta(hours=3, minutes=-1)
    page.goto(f"{served.url}/pit/reports/closing?first=2025-01-10&table=1")
    expect(page.locator("li", has_text="entered after closing")).to_contain_text(
        re.compile("23:06.*500", re.S)
    )
    drawn = re.search(r"Drawn up (.* \d\d:\d\d)", page.inner_text("main"))[1]
    assert datetime.strptime(drawn, "%d %b %Y %H:%M").replace(tzinfo=config.zone) > earliest


def test_a_buy_in_is_listed_if_it_was_entered_after_closing(serve, config, page):
    write_signed(config, ["bank open 1000", "bank cash 70", "bank close 730", "bank 1 cash 200"])
    served = serve(config)
    assert served.house.pit.catch_up(60)
    page.goto(f"{served.url}/pit/reports/closing")
    expect(page.locator(".movements li")).to_have_text([re.compile("Buy-in €200.*after closing", re.S)])
