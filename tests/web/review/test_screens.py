import hashlib
import re
import shutil
import time
import zipfile
from itertools import islice

import av
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from assistant.config import Config, ReviewSettings, TableConfig
from assistant.demo import review as demo_review
from assistant.game import Rules
from assistant.readers.table_camera.layout import Layout
from assistant.readers.video.files import Video, jpeg, writer
from assistant.review.queue.reading import rounds_in
from assistant.review.queue.review import Source
from tests import service
from tests.review.queue.footage import CLIP, KEYED, LAYOUT, configured

PATIENT = {"timeout": 240_000}


@pytest.fixture
def laptop(page):
    page.set_viewport_size({"width": 1366, "height": 768})
    complaints = []
    page.on(
        "console", lambda message: message.text.startswith("No message") and complaints.append(message.text)
    )
    yield page
    assert complaints == []


def downloaded(page, button, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    zipfile.ZipFile(download.value.path()).extractall(folder)
    (inner,) = folder.iterdir()
    return inner


def replayed(test, clip="clip.mp4"):
    files = {"--layout": "layout.toml", "--rules": "rules.toml", "--expect": "expected.jsonl"}
    return service.run("replay", test / clip, *(f"{flag}={test / name}" for flag, name in files.items()))


def second(page):
    return page.evaluate("document.querySelector('video').currentTime")


def is_accessible(page):
    return [
        each["id"] for each in Axe().run(page).response["violations"] if each["id"] != "video-caption"
    ] == []


def test_footage_goes_from_upload_to_evidence_pack(serve, tmp_path, laptop):
    served = serve(configured(tmp_path))
    served.send(*(line.replace("9D", "4D") for line in KEYED))  # The record has box 3 lose its double.
    served.house.pit.catch_up()
    page, name = laptop, "<b>ch1_20200101203000.mp4"
    page.goto(f"{served.url}/pit")
    page.get_by_role("link", name="Footage").click()
    page.locator("[name=files]").set_input_files({"name": name, "mimeType": "", "buffer": CLIP.read_bytes()})
    page.get_by_label("Camera").select_option("table:1")
    assert is_accessible(page)
    page.get_by_role("button", name="Continue").click()

    start = page.get_by_label("The recorder’s clock")
    expect(start).to_have_value("2020-01-01T20:30", **PATIENT)
    expect(page.locator("h1")).to_contain_text(name)
    now = served.house.pit.clock.local(time.time())
    start.fill(f"{now:%Y-%m-%dT%H:%M}")
    page.get_by_role("button", name="Box 5", exact=True).click()
    page.get_by_role("button", name="Remove it", exact=True).click()
    page.get_by_label("Save these areas").fill("Dome 4")
    assert is_accessible(page)
    page.get_by_role("button", name="Start the review").click()

    finding = page.locator(".finding")
    expect(finding).to_contain_text(
        re.compile("Differs from the record.*Results €80 apart.*Box 3"), **PATIENT
    )
    expect(page.get_by_role("button", name="Evidence pack")).to_be_enabled(**PATIENT)
    page.locator("#felt").get_by_role("button", name="5 of hearts").click()
    expect(page.locator("#overlay .card")).to_have_count(2)
    second_card = second(page)
    page.locator("#felt").get_by_role("button", name="3 of spades").click()
    expect(page.locator("#overlay .payout")).to_have_text(["-2 ×", "+2 ×"])
    page.wait_for_function("() => document.querySelector('video').readyState >= 2")
    assert 0 < second_card < second(page)
    page.get_by_label("Position in the clip").fill("1")
    page.get_by_label("Speed").select_option("4")
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_function("() => document.querySelector('video').ended")
    expect(page.locator("#overlay .label")).to_have_count(0)  # The felt has been swept.
    assert is_accessible(page)
    page.locator("#felt").get_by_role("button", name="3 of spades").click()

    saved = downloaded(page, "Save as a test", tmp_path / "test")
    assert replayed(saved).returncode == 0
    assert "\n5 = " not in (saved / "layout.toml").read_text()

    page.get_by_role("button", name="Correct").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("button", name="9 of diamonds").click()
    dialog.get_by_role("button", name="4", exact=True).click()
    dialog.get_by_role("button", name="Record the ruling").click()
    expect(page.locator("#overlay .payout")).to_have_text(["-2 ×", "-2 ×"])
    expect(finding).to_have_count(0)
    expect(page.locator("#findings")).to_contain_text("box 3, so its chips were not judged again")
    corrected = downloaded(page, "Save as a test", tmp_path / "corrected")
    failed = replayed(corrected)
    assert failed.returncode == 1 and "box 3, total: expected 15, got 20" in failed.stdout + failed.stderr

    page.get_by_label("Reviewer’s conclusion").fill("Paid <i>rightly</i>.")
    pack = downloaded(page, "Evidence pack", tmp_path / "evidence")
    digest = hashlib.sha256(CLIP.read_bytes()).hexdigest()
    assert (pack / "originals.sha256").read_text() == f"{digest}  {name}\n"
    listed = dict(line.split("  ")[::-1] for line in (pack / "pack.sha256").read_text().splitlines())
    assert listed == {name: hashlib.sha256((pack / name).read_bytes()).hexdigest() for name in listed}
    assert listed.keys() >= {"clip.mp4", "clip.vtt", "first-card.jpg", "last-card.jpg", "sheet.html"}
    with av.open(str(pack / "clip.vtt")) as captions:
        assert bytes(next(captions.demux())).decode().startswith(f"{now:%Y-%m-%d %H:%M}")
    page.goto((pack / "sheet.html").as_uri())
    for text in ("Paid <i>rightly</i>.", digest, "Amended: Box 3 holds", "8♠ → Box 1 #1", "Cards swept"):
        expect(page.locator("body")).to_contain_text(text)
    assert page.evaluate("[...document.images].map((image) => image.naturalWidth)") == [1600, 1600]
    (recorded,) = page.request.get(f"{served.url}/api/tables/1/rounds").json()["rounds"]
    assert recorded["rulings"] == []

    page.goto(f"{served.url}/pit/reviews")
    expect(page.get_by_label("Camera")).to_contain_text("Dome 4")
    page.locator("#reviews a").click()
    page.on("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Delete").click()
    expect(page.locator("#reviews")).to_contain_text("No footage")


def test_bad_files_are_explained_in_the_pages_language(serve, tmp_path, laptop):
    served = serve(configured(tmp_path, quota_gb=0.0001))
    (tmp_path / "cctv/notes.mp4").write_text("Table 1, last night")
    laptop.goto(f"{served.url}/pit/reviews?lang=fr")
    laptop.locator("[name=files]").set_input_files(CLIP)
    laptop.get_by_role("button", name="Continuer").click()
    expect(laptop.locator("#new")).to_contain_text("Les examens ont épuisé leur espace")
    laptop.locator("[name=files]").set_input_files({"name": "night.mp4", "mimeType": "", "buffer": b""})
    laptop.get_by_role("button", name="Continuer").click()
    expect(laptop.locator("#new")).to_contain_text(re.compile("Ce fichier est vide.*night.mp4"))
    laptop.set_viewport_size({"width": 360, "height": 800})
    assert laptop.locator("legend").bounding_box()["y"] > laptop.locator(".exports").bounding_box()["y"]
    laptop.get_by_label("notes.mp4").check()
    laptop.get_by_role("button", name="Continuer").click()
    expect(laptop.locator("#notices")).to_contain_text(
        re.compile("pas une vidéo lisible.*notes.mp4: this is text")
    )


def test_the_areas_are_found_from_the_play(serve, tmp_path, laptop):
    served = serve(configured(tmp_path))
    shutil.copy(CLIP, tmp_path / "cctv")
    laptop.goto(f"{served.url}/pit/reviews")
    laptop.get_by_label("table.mp4").check()
    laptop.get_by_role("button", name="Continue").click()
    laptop.get_by_role("button", name="Start the review").click(**PATIENT)
    expect(laptop.locator("#felt .hand b")).to_have_text(["19", "23", "18", "20"], **PATIENT)


def test_the_demos_morning_report_leads_to_each_clip_on_a_phone(serve, tmp_path, laptop):
    config = Config(data=tmp_path / "data", tables=[TableConfig()], reviews=ReviewSettings(niceness=0))
    demo_review.write_record(config)
    served, phone = serve(config), laptop
    demo_review.add_review(served.house)
    served.house.pit.catch_up()
    phone.set_viewport_size({"width": 390, "height": 800})
    phone.goto(f"{served.url}/pit/reviews/morning")
    first, last = phone.locator("#findings > li").first, phone.locator("#findings > li").last
    expect(first).to_contain_text(re.compile("Differs from the record.*Results €50 apart.*Box 5"))
    expect(last).to_contain_text(re.compile("Mispay.*Not proven.*Box 6"))
    first.get_by_role("button", name="Play the clip").tap()
    phone.wait_for_function("() => document.querySelector('video')?.currentTime > 0")
    assert is_accessible(phone)
    last.get_by_role("link", name="Review").tap()
    expect(phone.locator("#round-heading")).to_contain_text("Round 3")
    phone.wait_for_function("() => document.querySelector('video').currentTime > 20")
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    assert replayed(downloaded(phone, "Save as a test", tmp_path / "test")).returncode == 0


def test_a_raw_stream_is_asked_its_rate_and_gives_a_clip_that_plays_and_passes(serve, tmp_path, laptop):
    served, page = serve(configured(tmp_path)), laptop
    raw = b"".join(jpeg(frame.image) for frame in islice(Video(CLIP).frames(), 0, None, 2))
    page.goto(f"{served.url}/pit/reviews")
    page.locator("[name=files]").set_input_files({"name": "night.mjpeg", "mimeType": "", "buffer": raw})
    page.get_by_label("Camera").select_option("table:1")
    page.get_by_role("button", name="Continue").click()
    page.get_by_label("Frames a second").fill("7.5", **PATIENT)
    page.get_by_role("button", name="Continue").click()
    page.get_by_label("The recorder’s clock").fill("2026-03-14T23:59:50", **PATIENT)
    for button in ("Start the review", "Cancel", "Resume"):
        page.get_by_role("button", name=button).click()

    expect(page.get_by_role("button", name="Save as a test")).to_be_enabled(**PATIENT)
    expect(page.locator("#notices")).to_contain_text("nothing was compared")
    page.locator("#felt").get_by_role("button", name="3 of spades").click()
    page.wait_for_function("() => document.querySelector('video').readyState >= 2")
    expect(page.locator("#clock")).to_contain_text("00:00:0")
    assert replayed(downloaded(page, "Save as a test", tmp_path / "test"), "clip.webm").returncode == 0

    page.on("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Set up again").click()
    expect(page.get_by_label("The recorder’s clock")).to_have_value("2026-03-14T23:59:50", **PATIENT)
    expect(page.locator("#watching")).to_be_hidden()


def test_the_page_and_the_sheet_say_what_the_review_cannot_have_seen(serve, tmp_path, laptop):
    """Box 1 is played and has no area. The names leave out a minute in round 1, and round 2 is cut off."""
    served, page = serve(configured(tmp_path)), laptop
    frames = [frame.image for frame in islice(Video(CLIP).frames(), 0, None, 2)]
    for name, images in {"223000": frames[:60], "223108": frames[60:] + frames[:50]}.items():
        video = writer(tmp_path / f"cctv/ch1_20260314{name}.avi", 7.5, frames[0].shape[1::-1])
        for image in images:
            video.write(image)
        video.release()
    page.goto(f"{served.url}/pit/reviews")
    for box in page.locator("[name=picked]").all():
        box.check()
    page.get_by_label("Camera").select_option("table:1")
    page.get_by_role("button", name="Continue").click()
    notices = page.locator("#notices")
    expect(notices).to_contain_text("60 sec of footage is missing before ch1_20260314223108.avi", **PATIENT)
    page.get_by_role("button", name="Box 1", exact=True).click(**PATIENT)
    page.get_by_role("button", name="Remove it", exact=True).click()
    page.get_by_role("button", name="Start the review").click()
    expect(notices).to_contain_text("Cards lay outside every area", **PATIENT)
    expect(notices).to_contain_text("The footage ends in the middle of round 2", **PATIENT)
    expect(page.locator("#rounds [data-id='1']")).to_contain_text("In doubt")
    page.goto(f"{page.url.partition('#')[0]}/rounds/1/sheet")
    for text in ("In doubt", "Cards lay outside every area", "60 s of footage is missing"):
        expect(page.locator("body")).to_contain_text(text)


def test_a_card_that_was_not_due_is_put_in_words(serve, tmp_path, laptop):
    served = serve(configured(tmp_path))
    id = served.house.reviews.store.add([Source(name="a.mp4", path="a.mp4", size=1)], state="done").id
    served.house.reviews.store.update(id, frame=Layout.load(LAYOUT).frame, start=1.8e9)
    shutil.copy(LAYOUT, served.house.reviews.store.folder(id).layout)
    lines = "play 1;play 3;TS@1;watched;9H@3;7D@D;KC@1;8C@3;5H@1;8D@1;QH@D;checked D 1 3;sweep"
    for found in rounds_in(enumerate(lines.split(";")), Rules()):  # Box 1 gets a card after its bust.
        served.house.reviews.add_round(id, found)
    for page in ("", "/rounds/1/sheet"):
        laptop.goto(f"{served.url}/pit/reviews/{id}{page}")
        expect(laptop.locator("body")).to_contain_text("number 7 of the round, went where no card was due")
