"""A bounce never acts twice, a quick hand is never lost, and a lost server never acts late."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.waiting import eventually
from tests.web.table.display.croupier import AT_ONCE, Croupier
from tests.web.table.display.scenes import TWO_BOXES

DEALT = (*TWO_BOXES, "TS 9H 7D 8C 9D")
FOUR_BOXES = (*TWO_BOXES, "play 3", "play 4", "TS 9H TD 5S 7D 8C 9D 9C 6S")


def stand_by(croupier, way):
    """Gives a function that presses Stand so many seconds after the press before."""
    point = croupier.point_of(croupier.page.locator(".main"))
    return lambda pause: croupier.key("Enter", pause) if way == "key" else croupier.tap(point, pause)


@pytest.mark.parametrize("way", ["key", "touch"])
def test_three_quick_stands_count_as_three_though_the_server_has_answered_none(sit, page, way):
    croupier, held = sit(*FOUR_BOXES), []
    stand = stand_by(croupier, way)
    page.route("**/commands", lambda route: held.append(route), times=1)
    for pause in (1, 0.3, 0.3):
        stand(pause)
    eventually(lambda: page.title() and held)[0].continue_()
    expect(croupier.prompt).to_have_text("Box 4: 11")
    croupier.happens("KS")
    assert (croupier.hands(3), croupier.hands(4)) == ("T 9", "5 6 K")
    expect(croupier.toast).to_have_count(0)


@pytest.mark.parametrize("way", ["key", "touch"])
def test_a_bounce_stands_one_box_and_says_so(sit, way):
    croupier = sit(*DEALT)
    stand = stand_by(croupier, way)
    stand(1)
    expect(croupier.prompt).to_have_text("Box 2: 18")
    stand(0.1)
    expect(croupier.toast).to_contain_text("ignored: it came twice too quickly")
    croupier.press("2")
    assert croupier.hands(2) == "9 9 2"


def test_a_held_key_acts_once_and_says_so(sit):
    croupier = sit(*DEALT)
    croupier.press("Enter")
    croupier.key("Enter", 0.9, autoRepeat=True)
    expect(croupier.toast).to_have_text("Key Enter ignored: held down, it counts once.")
    croupier.press("2")
    assert croupier.hands(2) == "9 9 2"


def test_a_key_pressed_again_for_want_of_an_answer_acts_once_and_says_so(sit, page):
    croupier, held = sit(*DEALT), []
    page.route("**/commands", lambda route: held.append(route), times=1)
    croupier.key("Enter")
    croupier.key("Enter")
    expect(croupier.toast).to_contain_text("still being saved")
    eventually(lambda: page.title() and held)[0].continue_()
    croupier.catch_up().press("2")
    assert croupier.hands(2) == "9 9 2"


def test_a_key_or_button_with_nothing_to_do_says_so(sit, page):
    croupier = sit(*TWO_BOXES)
    croupier.press("+")
    expect(croupier.toast).to_have_text("Key + ignored: it does nothing now.")
    split = page.get_by_role("button", name="Split").bounding_box()
    croupier.tap({"x": split["x"] + 20, "y": split["y"] + 20})
    expect(croupier.toast).to_have_text("Touch ignored: it does nothing now.")


@pytest.mark.parametrize("way", ["key", "touch"])
def test_one_stand_too_many_does_not_open_the_next_round(sit, way):
    croupier = sit("bet 1 10", "TS 7D TH KC", rules="american")
    stand = stand_by(croupier, way)
    stand(AT_ONCE)
    expect(croupier.prompt).to_have_text("Dealer 17: STAND")
    stand(0.3)
    expect(croupier.toast).to_contain_text("the button has just changed")
    assert croupier.view["round"] == 1


def test_a_double_tap_does_not_press_what_the_first_tap_opened(sit, page):
    croupier = sit(*DEALT)
    point = croupier.point_of("Correct")
    croupier.tap(point)
    expect(croupier.sheet).to_be_visible()
    page.evaluate(
        "addEventListener('click', ({ target }) => target.closest('button') && (document.title = 'pressed'))"
    )
    croupier.tap(point, 0.3)
    expect(croupier.toast).to_contain_text("Touch ignored")
    assert page.title() != "pressed"


def test_keys_work_with_num_lock_off(sit):
    croupier = sit("bet 1 10")
    croupier.key("7", key="Home")
    expect(croupier.box(1).locator(".card")).to_have_text(["7"])


def test_commands_go_one_at_a_time_and_in_order(sit):
    croupier = sit(*TWO_BOXES)
    page, held = croupier.page, []
    page.route("**/commands", lambda route: held.append(route))
    croupier.arrive()  # A page that is already open takes up a route some time after the call returns.
    for key in "234":
        croupier.key(key)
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
