import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from assistant.cards import DECK, Card
from assistant.readers.sightings import Health
from assistant.store.journal.journal import Journal, NotSaved
from assistant.table.commands import Command
from calibration.training.designs import own_design
from tests.web.table.display.scenes import Silent


def test_the_table_is_opened_shuffled_burned_cut_and_closed(sit):
    croupier = sit(starts_open=False)
    expect(croupier.prompt).to_have_text("Table closed")
    croupier.press("Enter")
    expect(croupier.prompt).to_have_text("Shuffle")
    croupier.press("Enter")
    expect(croupier.prompt).to_have_text("Burn 5 cards")
    croupier.press("Enter")
    for choice in ["Cut card", "Last round"]:
        croupier.touch("Menu")
        croupier.touch(choice)
        expect(croupier.page.locator(".badges")).to_contain_text(choice)
    croupier.press(". . 8")
    expect(croupier.prompt).to_have_text("Table closed")


def test_undo_takes_back_a_shuffle_and_a_cut_card_and_no_dealt_card(sit):
    croupier = sit("bet 1 10", "TS 7D 2C")
    for choice, shown in [("Shuffled", "Burn 5 cards"), ("Cut card", "Cut card")]:
        croupier.touch("Menu")
        croupier.touch(choice)
        expect(croupier.page.locator("main")).to_contain_text(shown)
        croupier.press("-")
        expect(croupier.page.locator("main")).not_to_contain_text(shown)
        assert croupier.hands(1) == "T 2"


def test_the_dealer_changes_in_two_touches(sit):
    croupier = sit()
    croupier.touch("Croupier")
    croupier.touch(croupier.sheet.get_by_role("button", name="Croupier 2"))
    assert (croupier.view["table_state"]["dealer"], croupier.touches) == ("Croupier 2", 2)


def test_limits_change_from_the_screen(sit):
    croupier = sit()
    for target in ["Menu", "Limits", "10", "200"]:
        croupier.touch(target)
    expect(croupier.page.locator("#rules-in-force")).to_contain_text("€10 to €200")


def test_a_maximum_under_the_minimum_cannot_be_given(sit):
    croupier = sit()
    for target in ["Menu", "Limits", "100"]:
        croupier.touch(target)
    croupier.press("5 0")
    expect(croupier.sheet).to_contain_text("At least €100")
    expect(croupier.sheet.get_by_role("button", name="OK")).to_be_disabled()
    expect(croupier.sheet.locator(".usual").first).to_have_text("100")


def test_a_supervisor_confirms_the_starred_rules_and_the_remedies(sit):
    croupier = sit()
    croupier.press(". . /")
    expect(croupier.sheet).to_contain_text("6 decks *")
    expect(croupier.sheet).to_contain_text("Hints about any unusual play")
    croupier.press(". Enter Enter")
    expect(croupier.sheet).to_contain_text("A supervisor has confirmed")


def test_one_action_abandons_the_round(sit):
    croupier = sit("bet 1 10", "TS 7D 2C")
    croupier.touch("Menu")
    croupier.touch("Abandon the round")
    croupier.press("* 1 4 Enter 9")  # Box 1 leaves, and box 4 joins.
    assert (croupier.hands(1), croupier.hands(4)) == ("", "9")


def test_a_deck_check_shows_missing_extra_and_doubtful_cards(sit):
    passed = [str(card) for card in DECK if str(card) not in ("7C", "QH")]
    croupier = sit("table checking", " ".join(passed), "2S QD?")
    croupier.touch("Another card")
    croupier.touch("Queen of hearts")
    expect(croupier.page.locator(".tile.missing")).to_have_accessible_name("7 of clubs: missing")
    croupier.touch("2 of spades: extra")
    croupier.touch("7 of clubs: missing")
    expect(croupier.page.locator("#prompt")).to_contain_text("All 52 cards, once each")
    croupier.press("Enter")
    expect(croupier.prompt).to_have_text("Deck 2 of 6")


def test_a_photograph_of_a_spread_is_counted(sit, tmp_path):
    felt = np.full((500, 1200, 3), (60, 100, 30), np.uint8)
    for index, name in enumerate(["AS", "7H", "KD", "4C"]):
        face = own_design().face(Card.parse(name))
        spot = felt[70 : 70 + face.shape[0], 40 + index * 280 :][:, : face.shape[1]]
        np.copyto(spot, face[..., :3], where=face[..., 3:] > 127)
    cv2.imwrite(str(tmp_path / "spread.jpg"), felt)
    croupier = sit("table checking")
    croupier.page.set_input_files("#spread-photo", tmp_path / "spread.jpg")
    expect(croupier.page.get_by_text("4 cards found")).to_be_visible()
    check = croupier.view["check"]
    assert 52 - len(check["missing"]) + len(check["doubtful"]) == 4


def test_a_file_that_is_no_photograph_is_refused_in_the_screens_language(sit, page):
    sit("table checking").arrive("it")
    page.set_input_files("#spread-photo", {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": b"text"})
    expect(page.get_by_text("Il file non è una foto leggibile.")).to_be_visible()


@pytest.mark.parametrize(
    ("state", "body", "status", "cause"),
    [
        ("open", b"x", 422, "deck check"),
        ("checking", b"", 409, "no table camera"),
        ("checking", b"not a photo", 422, "not a"),
    ],
)
def test_a_spread_that_cannot_be_read_is_refused(club, new_table, touch_screen, state, body, status, cause):
    table = new_table()
    table.submit(Command("state", f"table {state}")).result(60)
    before = table.view["seq"]
    answer = touch_screen.request.post(f"{club[1]}/api/tables/{table.id}/spread", data=body)
    assert (answer.status, table.view["seq"]) == (status, before)
    assert cause in answer.json()["detail"]


def test_a_lost_reader_is_shown_and_the_keypad_carries_on(sit):
    croupier = sit("bet 1 10")
    croupier.table.attach("shoe", shoe := Silent())
    shoe.emit(Health(0, "down", "absent", "no device at /dev/ttyUSB0"))
    expect(croupier.strip).to_contain_text("Shoe: not connected. Carry on with the keypad.")
    croupier.press("9")
    croupier.happens("gap")
    expect(croupier.strip).to_contain_text("Cards may be missing")
    assert croupier.hands(1) == "9"


def test_a_full_disk_is_shown_and_the_key_is_not_taken(sit, monkeypatch):
    def refuse(journal):
        raise NotSaved("database or disk is full")

    croupier = sit("bet 1 10")
    with monkeypatch.context() as patch:
        patch.setattr(Journal, "commit", refuse)
        croupier.press("9")
        expect(croupier.strip).to_contain_text("Disk full")
    assert croupier.hands(1) == ""


def test_sound_is_off_until_asked_for(sit, page):
    page.add_init_script("window.tones = 0; OscillatorNode.prototype.start = () => tones++")
    page.add_init_script("OscillatorNode.prototype.stop = () => {}")
    croupier = sit("bet 1 10")
    croupier.happens("9S")
    assert page.evaluate("tones") == 0
    croupier.press(". . . + -")  # It sounds once as it is switched on.
    croupier.happens("7D")
    assert page.evaluate("tones") == 2
    page.evaluate("localStorage.clear()")


def test_in_shadow_mode_the_screen_shows_no_game(club, new_table, page):
    page.goto(f"{club[1]}/table/{new_table(shadow=True).id}?lang=en")
    expect(page.get_by_role("heading")).to_have_text("Shadow mode")
    expect(page.locator(".card, button, script[src]")).to_have_count(0)


def test_the_first_page_leads_to_both_screens(club, page):
    page.goto(f"{club[1]}/?lang=en")
    expect(page.get_by_role("link", name="Croupier’s display")).to_have_attribute("href", "/table/1")
    expect(page.get_by_role("link", name="Supervisor’s screen")).to_have_attribute("href", "/pit")
