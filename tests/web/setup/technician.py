"""What a person does on the setup page."""

from contextlib import contextmanager

import cv2
import numpy as np

from tests import loopback
from tests.setup.scenes import as_jpeg
from tests.waiting import eventually


def call(served, method, path="", **options):
    return loopback.request(method, f"{served.url}/api/tables/1/setup{path}", timeout=180, **options)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose_files(page, button, *contents):
    contents = [content if isinstance(content, bytes) else as_jpeg(content) for content in contents]
    with page.expect_file_chooser() as chooser:
        button.click()
    names = ["table.jpg", *(f"table-{number}.jpg" for number in range(2, len(contents) + 1))]
    chooser.value.set_files(
        [{"name": n, "mimeType": "image/jpeg", "buffer": c} for n, c in zip(names, contents, strict=True)]
    )


@contextmanager
def declining(page):
    """The block must raise a question, which is answered with no. Gives a list that then holds its text."""
    asked = []

    def decline(dialog):
        asked.append(dialog.message)
        dialog.dismiss()

    page.once("dialog", decline)
    with page.expect_event("dialog"):
        yield asked


def show(served, camera, picture, name="table-camera"):
    """Waits until the picture has come through the camera's process."""
    camera.show(picture)

    def has_come():
        answer = call(served, "GET", "/picture", params={"camera": name})
        frame = answer.is_success and cv2.imdecode(np.frombuffer(answer.content, np.uint8), cv2.IMREAD_COLOR)
        return np.shape(frame) == picture.shape and (cv2.absdiff(frame, picture) > 90).mean() < 0.0003

    eventually(has_come, 180)


def drag_with_a_finger(page, handle, dx, dy):
    handle.scroll_into_view_if_needed()
    box, touch = handle.bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for kind, done in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
        points = [{"x": x + dx * done, "y": y + dy * done}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
