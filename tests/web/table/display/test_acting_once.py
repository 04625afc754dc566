"""A bounce never acts twice, and a lost server never acts late."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.waiting import eventually
from tests.web.table.display.croupier import Croupier
from tests.web.table.display.scenes import TWO_BOXES

DEALT = (*TWO_BOXES, "TS 9H 7D 8C 9D")


def send_at(page, seconds, kind, **details):
    """Input with its own time stamp, so that a busy machine cannot stretch a bounce into two presses."""
    page.context.new_cdp_session(page).send(f"Input.dispatch{kind}Event", {"timestamp": seconds, **details})


def click_at(page, seconds, target):
    for phase in ("mousePressed", "mouseReleased"):
        point = {"x": target["x"] + target["width"] / 2, "y": target["y"] + target["height"] / 2}
        send_at(page, seconds, "Mouse", type=phase, button="left", clickCount=1, **point)


def now(page):
    return page.evaluate("Date.now() / 1000")


def test_a_double_tap_stands_one_box_even_if_the_screen_has_moved_on(sit):
    croupier = sit(*DEALT)
    page, stand = croupier.page, croupier.page.locator(".main").bounding_box()
    first = now(page)
    click_at(page, first, stand)
    expect(croupier.prompt).to_have_text("Box 2: 18")
    click_at(page, first + 0.2, stand)
    croupier.press("2")
    assert croupier.hands(2) == "9 9 2"


def test_a_double_tap_does_not_press_what_the_first_tap_opened(sit):
    croupier = sit(*DEALT)
    page, correct_button = croupier.page, croupier.strip.get_by_role("button", name="Correct").bounding_box()
    first = now(page)
    click_at(page, first, correct_button)
    page.evaluate("addEventListener('click', () => (document.title = 'pressed'))")
    click_at(page, first + 0.2, correct_button)
    expect(croupier.sheet).to_be_visible()
    assert page.title() != "pressed"


def test_a_key_that_is_held_or_bounces_acts_once(sit):
    croupier = sit(*DEALT)
    page, enter = croupier.page, {"type": "rawKeyDown", "code": "NumpadEnter", "key": "Enter"}
    first = now(page)
    send_at(page, first, "Key", **enter)
    expect(croupier.prompt).to_have_text("Box 2: 18")
    send_at(page, first + 0.1, "Key", **enter)
    send_at(page, first + 0.9, "Key", autoRepeat=True, **enter)
    croupier.press("2")
    assert croupier.hands(2) == "9 9 2"


def test_keys_work_with_num_lock_off(sit):
    croupier = sit("bet 1 10")
    send_at(croupier.page, now(croupier.page), "Key", type="rawKeyDown", code="Numpad7", key="Home")
    expect(croupier.box(1).locator(".card")).to_have_text(["7"])


def test_commands_go_one_at_a_time_and_in_order(sit):
    croupier = sit(*TWO_BOXES)
    page, held = croupier.page, []
    page.route("**/commands", lambda route: held.append(route))
    for key in "234":
        page.keyboard.press(f"Numpad{key}")
    for count in (1, 2, 3):
        eventually(lambda count=count: page.title() and len(held) >= count)
        assert len(held) == count
        held[-1].continue_()
    croupier.catch_up()
    assert (croupier.hands(1), croupier.hands(2)) == ("2", "3")


def test_a_lost_server_is_announced_and_the_page_catches_up_with_nothing_queued(serve, page):
    served = serve()
    served.send(*DEALT)
    croupier = Croupier(page, served.url, served.table).arrive()
    banner = croupier.page.get_by_role("alert")
    served.stop()
    expect(banner).to_contain_text("No connection to the server")
    croupier.page.keyboard.press("NumpadEnter")
    croupier.table = serve(port=urlsplit(served.url).port).table
    croupier.send("2S")
    expect(banner).to_be_hidden()
    expect(croupier.prompt).to_have_text("Box 1: 20")
    croupier.press("Enter")
    expect(croupier.prompt).to_have_text("Box 2: 18")
