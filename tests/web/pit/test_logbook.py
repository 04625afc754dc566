"""Calls, incidents and the floor's money, on a phone and in French."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from assistant.config import TableConfig
from tests.pit.playing import LOSS, WIN, journalled, rounds
from tests.waiting import eventually
from tests.web.live_felt import LiveFelt
from tests.web.staff import PASSWORD, staffed_house  # noqa: F401

COUNT_NOTES = """
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { window.notes++; start.call(this, at); };
"""
NUMBER_BESIDE_AMOUNT = re.compile(r"\d +[+−-]?\d[\d\u202f,]*\s€")  # Thousands are parted by U+202F.


def tap(place, name, role="button"):
    place.get_by_role(role, name=name, exact=True).tap()


def choose(place, *names):
    for name in names:
        tap(place, name, "radio")


def assert_fits(page):
    faults = Axe().run(page).response["violations"]
    assert [fault["id"] for fault in faults if fault["impact"] in ("serious", "critical")] == []
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert not NUMBER_BESIDE_AMOUNT.findall(page.locator("main").inner_text())


def incidents(table):
    lines = [entry.text for entry in journalled(table) if entry.text.startswith("incident")]
    return [re.sub(r"at \S+ ", "", line) for line in lines]


def test_a_call_rings_is_answered_and_ends_in_the_log_with_an_incident_and_a_comment(house, phone):
    served, salon = house.served, house.served.house.tables["2"]
    phone.request.post(f"{house.url}/login", data={"name": "Zoé", "password": PASSWORD})
    phone.add_init_script(COUNT_NOTES)
    served.send(*WIN, "5C")
    phone.goto(f"{house.url}/pit?lang=fr")
    first = phone.locator(".tile").first
    expect(first).to_contain_text("Carte de trop")
    tap(first, "Commenter")
    phone.get_by_label("Commentaire").fill("Carte #5 brûlée\nsans suite")
    tap(phone.locator("dialog"), "Acquitter")
    expect(phone.locator("#sound")).to_contain_text("Les appels sonnent")

    served.send("call dispute", table="2")
    expect(first).to_contain_text(re.compile(r"Salon.*Appel · Litige\d+ s"))
    phone.wait_for_function("() => window.notes > 0")
    assert_fits(phone)
    tap(first, "J’arrive")
    eventually(lambda: salon.view["calls"][0]["coming"] == "Zoé")
    expect(first).to_contain_text("Zoé arrive")
    phone.locator("#sound").tap()
    expect(phone.locator("#sound")).to_contain_text("Son coupé")

    tap(first, "Incident")
    form = phone.locator("dialog")
    choose(form, "3", "Gagner", "L’a ramassée")
    form.get_by_label("Gain dû").fill("1.500")
    form.get_by_label("Montant ramassé").fill("1 000")
    tap(form, "Inscrire")
    expect(form.get_by_role("alert")).to_contain_text("le numéro du coup")
    form.get_by_label("Coup", exact=True).fill("7")
    tap(form, "Inscrire")
    expect(form.get_by_role("alert")).to_contain_text("1500 ou 37,50")
    form.get_by_label("Gain dû").fill("1500,5")
    expect(form).to_contain_text("Le joueur a eu 2 500,50 € de moins que son dû")
    choose(form, "Rendu au joueur")
    assert_fits(phone)
    tap(form, "Inscrire")
    eventually(lambda: incidents(salon) == ["incident 7 mispay 3 due 1500.50 paid -1000 repaid"])
    tap(first, "Terminé")
    eventually(lambda: salon.view["calls"] == [])

    tap(phone, "Main courante", "link")
    expect(phone.locator(".log li")).to_contain_text(
        [
            re.compile("Acquittement · Carte de trop.*Coup 1.*Carte #5 brûlée sans suite.*Zoé"),
            re.compile(r"Appel · Litige.*Pris à .* \(Zoé\) · Terminé à"),
            re.compile(
                r"Case 3 · devait gagner 1\s500,50\s€ · s’est fait ramasser 1\s000\s€.*Rendu.*introuvable"
            ),
        ]
    )
    tap(phone, "Rayer")
    phone.locator("dialog textarea").fill("Mauvaise table")
    tap(phone.locator("dialog"), "Rayer")
    expect(phone.locator(".struck")).to_contain_text(re.compile(r"Rayé à .* \(Zoé\) · Mauvaise table"))
    assert_fits(phone)


def test_a_mispay_from_the_camera_or_a_rounds_page_comes_with_what_was_due(serve, phone):
    served = serve()
    felt = LiveFelt(served.table)
    served.send("bet 1 10", "bet 2 25")
    felt.lay("TS@1 TC@2 9D@D QH@1 8D@2")
    felt.lay("TH@D")
    felt.chips(1, "dealer", 1)
    felt.chips(2, "dealer", 1)
    felt.clear()
    felt.lay("2C@1")
    phone.goto(f"{served.url}/pit?lang=fr")
    tap(phone, "Inscrire l’erreur")
    form = phone.locator("dialog[open]")
    expect(form.locator("label:has(:checked)")).to_have_text(
        ["Erreur de paiement", "2", "Perdre", "L’a payée"]
    )
    form.get_by_label("Montant payé").fill("25")
    expect(form).to_contain_text("50 € de trop")
    choose(form, "Repris au joueur")
    tap(form, "Inscrire")
    expect(phone.locator(".alert")).to_have_count(0)

    phone.goto(f"{served.url}/pit/rounds/{rounds(served)[0].id}")
    tap(phone, "Incident")
    choose(form, "2", "1", "L’a laissée telle quelle", "Passé en pertes")
    tap(form, "Inscrire")
    expect(phone.locator("#incidents li")).to_have_count(2)
    wanted = [
        "incident 1 mispay 2 due -25 paid 25 recovered",
        "incident 1 mispay 1 due 10 paid 0 written-off",
    ]
    eventually(lambda: incidents(served.table) == wanted)

    keep = phone.get_by_role("button", name="Garder les images")
    keep.tap()
    expect(keep).to_have_css("background-color", "rgb(232, 198, 118)")
    assert_fits(phone)


def test_a_mispay_on_a_box_with_several_wagers_is_about_the_one_that_is_chosen(
    serve, config, phone, tmp_path
):
    (rules := tmp_path / "sides.toml").write_text('extends = "montmartre"\nside_bets = ["perfect-pairs"]\n')
    served = serve(config.model_copy(update={"tables": [TableConfig(id="1", rules=str(rules))]}))
    served.send("bet 1 10", "behind 1 20", "side 1 perfect-pairs 100", "8H 7C 8D", "stand", "TC")
    phone.goto(f"{served.url}/pit/rounds/{rounds(served)[0].id}")
    expect(phone.locator("#wagers li")).to_have_text(["Main bet-€10", "Behind 1-€20", "Perfect Pairs+€1,200"])
    tap(phone, "Incident")
    form = phone.locator("dialog[open]")
    expect(form.locator("label:has(:checked)")).to_have_text(["Mispay", "1"])
    choose(form, "Behind 1 · -€20")
    expect(form.get_by_label("Amount it should have lost")).to_have_value("20")
    choose(form, "Perfect Pairs · +€1,200", "Paid it")
    form.get_by_label("Amount paid").fill("600")
    expect(form).to_contain_text("€600 too little")
    choose(form, "Repaid to the player")
    assert_fits(phone)
    tap(form, "Record")
    eventually(
        lambda: incidents(served.table) == ["incident 1 mispay 1 on perfect-pairs due 1200 paid 600 repaid"]
    )


def test_alerts_about_stakes_name_the_wager_and_can_be_acknowledged(serve, config, phone, tmp_path):
    (rules := tmp_path / "sides.toml").write_text('extends = "montmartre"\nside_bets = ["lucky-ladies"]\n')
    served = serve(config.model_copy(update={"tables": [TableConfig(id="1", rules=str(rules))]}))
    served.send("limits lucky-ladies 2 25", "bet 1 10", "abandon")
    served.send("bet 3 10", "side 3 lucky-ladies 5000", "8H 7C 9D", "stake 3 20", "stand", "TC")
    phone.goto(f"{served.url}/pit?lang=fr")
    alerts = phone.locator(".alert")
    outside = re.compile(r"Case 3 · Lucky Ladies · 5\s000\s€ · maximum 25\s€")
    expect(alerts.filter(has_text="Mise hors limites")).to_contain_text(outside)
    expect(alerts.filter(has_text="Coup abandonné").locator(".change")).to_have_text(
        re.compile(r"^\D+1\D+10\s€$")
    )
    assert_fits(phone)
    tap(alerts.filter(has_text="Mise augmentée"), "Acquitter")
    expect(alerts.filter(has_text="Mise augmentée")).to_have_count(0)

    phone.goto(f"{served.url}/pit/rounds/{rounds(served)[-1].id}")
    expect(phone.locator("#steps")).to_contain_text("Case 3 · Lucky Ladies")
    phone.goto(f"{served.url}/pit/reports/closing?table=1")
    expect(phone.locator(".happenings")).to_contain_text(
        re.compile(r"Lucky Ladies ·\s+non fixée\s+→\s+2\s€ à 25")
    )


def test_the_floor_tells_of_floats_limits_and_decks_and_puts_the_newest_alert_first(serve, config, phone):
    tables = [TableConfig(id="1", name="W" * 40), TableConfig(id="2"), TableConfig(id="3")]
    served = serve(config.model_copy(update={"tables": tables}))
    served.send("dealer Ana", "bank open 1000", "bank cash 700", "bet 3 60", *WIN[1:], "repeat", *WIN[1:])
    served.send("table checking", "2C", "table open", table="2")
    phone.goto(f"{served.url}/pit?lang=fr")
    tiles = phone.locator(".tile")
    told = r"Ana0 min.*basse.*≈ 180\s€avance 1\s000\s€.*résultat des cartes estimé à -120\s€"
    expect(tiles).to_contain_text([re.compile(told), "contrôle des jeux inachevé"])
    expect(tiles.first.get_by_role("link", name="Caisse")).to_have_attribute("href", "/table/1/bank")

    served.send(*LOSS, "fix 3 9D", table="2")
    expect(tiles.first).to_have_attribute("data-table", "2")
    phone.mouse.move(2, 300)
    phone.mouse.down()
    served.send("limits 5 9000", table="3")
    expect(phone.locator("#summary dd").first).to_have_text("2")
    expect(tiles.first).to_have_attribute("data-table", "2")
    phone.mouse.up()
    expect(tiles.first).to_contain_text(re.compile(r"Table 3.*Limites modifiées.*→5\s€ – 9\s000\s€"))
    assert_fits(phone)
    tap(tiles.first, "Acquitter")
    expect(tiles.last).to_have_attribute("data-table", "3")

    for path in "/pit/rounds", f"/pit/rounds/{rounds(served)[0].id}", "/pit/log":
        phone.goto(served.url + path)
        expect(phone.locator("main")).to_contain_text("W" * 40)
        assert_fits(phone)

    phone.goto(f"{served.url}/pit/rounds?table=2&since=2025-03-02T10:00&until=2025-03-01T10:00")
    expect(phone.locator("#refusal")).to_contain_text("finit avant")
    expect(phone.locator("[name=table]")).to_have_value("2")
    expect(phone.locator("[aria-invalid]")).to_have_value("2025-03-01T10:00")
