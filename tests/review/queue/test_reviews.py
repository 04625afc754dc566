import hashlib
import os
import shutil
import time
from zoneinfo import ZoneInfo

import av
import psutil
import pytest

from assistant.config import WatchedFolder
from assistant.errors import BadInput
from assistant.game import Rules
from assistant.house import House
from assistant.readers.table_camera.layout import Layout
from assistant.review.queue import store
from assistant.review.queue.exports import holes_between
from assistant.review.queue.review import Trouble
from tests.review.queue.footage import (
    ANSWER,
    CLIP,
    LAYOUT,
    SECONDS,
    configured,
    hands,
    prepared,
    started,
    when,
)
from tests.waiting import eventually


@pytest.fixture
def house(tmp_path):
    with House(configured(tmp_path)) as house:
        yield house


def rounds_of(house, id):
    return house.reviews.outcome(house.reviews.store.get(id)).rounds


def copied(target, form=None, times=1):
    """The clip's own packets, in another container."""
    with av.open(str(target), "w", format=form) as output:
        stream = None
        for lap in range(times):
            with av.open(str(CLIP)) as source:
                video = source.streams.video[0]
                stream = stream or output.add_stream_from_template(video)
                for packet in filter(lambda packet: packet.size, source.demux(video)):
                    packet.pts, packet.dts = (at + lap * video.duration for at in (packet.pts, packet.dts))
                    packet.stream = stream
                    output.mux(packet)
    return target


def test_files_in_a_row_outlast_a_restart_and_a_cancel_and_leave_the_table_alone(tmp_path):
    config = configured(tmp_path)
    with House(config) as house:
        id = started(house, CLIP, CLIP, CLIP, CLIP)
        entries = house.tables["1"].view["seq"]
        eventually(lambda: house.reviews.store.get(id).spans, patience=240)
    with House(config) as house:
        assert house.reviews.store.get(id).state == "running"
        eventually(lambda: house.reviews.progress)
        house.reviews.cancel(id)
        assert house.reviews.store.get(id).state == "cancelled"
        assert 1 <= len(rounds_of(house, id)) < 4
        house.reviews.resume(id)
        review = when(house.reviews, id, "done", "failed")
        found = rounds_of(house, id)
        assert house.tables["1"].view["seq"] == entries
    assert [(hands(each.report), each.label, each.findings) for each in found] == [
        (hands(ANSWER), "certain", [])
    ] * 4
    assert (review.cards_outside, review.holes) == (0, [])
    assert [(start + 3) // SECONDS for start, _ in review.spans.values()] == [0, 1, 2, 3]
    assert [source.name for source in review.sources] == [f"part{n}.mp4" for n in (9, 10, 11, 12)]
    assert {source.sha256 for source in review.sources} == {hashlib.sha256(CLIP.read_bytes()).hexdigest()}


def test_a_file_that_is_cut_short_keeps_its_rounds_and_the_last_blames_nobody(house, tmp_path):
    whole = copied(tmp_path / "night.mkv", times=2).read_bytes()
    (tmp_path / "night.mkv").write_bytes(whole[: len(whole) * 4 // 5])
    review = when(house.reviews, started(house, tmp_path / "night.mkv"), "done", "failed")
    first, last = rounds_of(house, review.id)
    assert (review.state, review.problem.code) == ("done", "cut_short")
    assert review.problem.detail.startswith("part9.mkv: the video is cut short after")
    assert hands(first.report) == hands(ANSWER)
    assert (last.label, last.findings, last.report["alerts"]) == ("partial", [], [])


@pytest.mark.parametrize("content", [b"#EXTM3U\nnight.ts\n", bytes(range(256)) * 40, CLIP.read_bytes()[:300]])
def test_a_file_that_is_no_video_is_named(house, tmp_path, content):
    (tmp_path / "night.mp4").write_bytes(content)
    review = prepared(house, tmp_path / "night.mp4")
    assert (review.state, review.problem.code) == ("failed", "not_video")
    assert review.problem.detail.startswith("part9.mp4: ")
    assert not house.reviews.may_resume(review)


def test_the_reader_yields_to_live_tables_and_one_that_dies_can_be_resumed(tmp_path):
    with House(configured(tmp_path, niceness=max(1, os.nice(0)))) as house:
        id = started(house, CLIP, CLIP)
        eventually(lambda: house.reviews.progress, patience=240)
        (reader,) = [
            each for each in psutil.Process().children() if "review.queue" in " ".join(each.cmdline())
        ]
        assert {os.getpriority(os.PRIO_PROCESS, thread.id) for thread in reader.threads()} == {
            max(1, os.nice(0))
        }
        reader.kill()
        review = when(house.reviews, id, "failed", "done")
        assert review.problem.code == "stopped" and house.reviews.may_resume(review)


def test_no_clip_is_cut_from_a_file_that_the_recorder_has_written_over(house):
    id = when(house.reviews, started(house, CLIP), "done").id
    shutil.copy(CLIP, house.config.reviews.folder / "part9.mp4")
    assert eventually(lambda: house.reviews.clips.ask_for(id, 1)).code == "changed"


def test_only_files_in_the_recorders_folder_can_be_picked(house, tmp_path):
    shutil.copy(CLIP, tmp_path / "other.mp4")
    for name in ("../other.mp4", str(tmp_path / "other.mp4")):
        with pytest.raises(BadInput, match="folder has no"):
            house.reviews.pick([name], "Zoé")


def test_an_upload_takes_its_pieces_in_order_and_a_piece_twice(house):
    review = house.reviews.expect_upload([("../a/b.MP4", 6)], "Zoé")
    for offset, piece in [(0, b"abc"), (0, b"abc"), (3, b"de")]:
        house.reviews.store.receive(review.id, 0, offset, piece)
    for index, offset, piece in [(0, 6, b""), (0, 5, b"fg"), (1, 0, b"a")]:
        with pytest.raises(BadInput):
            house.reviews.store.receive(review.id, index, offset, piece)
    assert (house.reviews.store.folder(review.id).path / "footage-1.mp4").read_bytes() == b"abcde"


def test_an_upload_that_cannot_fit_is_refused_before_it_begins(tmp_path, monkeypatch):
    def refusal(size):
        with pytest.raises(Trouble) as trouble:
            house.reviews.expect_upload([("night.mp4", size)], "Zoé")
        return trouble.value.problem.code

    with House(configured(tmp_path, quota_gb=0.001)) as house:
        promised = house.reviews.expect_upload([("first.mp4", 600_000)], "Zoé")
        assert (refusal(20_000_000_001), refusal(600_000)) == ("too_big", "quota")
        house.reviews.delete(promised.id)
        house.reviews.expect_upload([("second.mp4", 600_000)], "Zoé")
        monkeypatch.setattr(store, "DISK_RESERVE", shutil.disk_usage(tmp_path).total)
        assert refusal(1) == "disk"


def test_of_an_upload_that_broke_off_what_arrived_is_reviewed(house, tmp_path):
    content = copied(tmp_path / "night.ts", "mpegts").read_bytes()
    id = house.reviews.expect_upload([("1.ts", 2 * len(content)), ("2.ts", 1000)], "Zoé").id
    house.reviews.store.receive(id, 0, 0, content)
    house.reviews.prepare(id, "table:1")
    when(house.reviews, id, "ready")
    house.reviews.start(id, Layout.load(LAYOUT), Rules(), None, 1.8e9)
    assert when(house.reviews, id, "done", "failed").problem.code == "cut_short"
    assert [hands(each.report) for each in rounds_of(house, id)] == [hands(ANSWER)]


def test_old_reviews_go_and_the_recorders_files_stay(house):
    shutil.copy(CLIP, kept := house.config.reviews.folder / "night.mp4")
    old, recent = (house.reviews.pick(["night.mp4"], "Zoé").id for _ in range(2))
    for id, days in ((old, 31), (recent, 29)):
        house.reviews.store.update(id, state="done", created=time.time() - days * 86_400)
    house.reviews.sweep()
    assert [review.id for review in house.reviews.store.all()] == [recent]
    assert kept.exists() and not house.reviews.store.folder(old).path.exists()


def test_a_watched_file_is_reviewed_once_it_has_stopped_growing_and_only_once(tmp_path):
    (cameras := tmp_path / "data/reviews/cameras").mkdir(parents=True)
    shutil.copy(LAYOUT, cameras / "Dome 4.toml")
    config = configured(tmp_path, watched=[WatchedFolder(folder=tmp_path / "cctv", camera="Dome 4")])
    export = tmp_path / "cctv/ch04_20260314223000.mp4"
    with House(config) as house:
        for size in (1000, None):
            export.write_bytes(CLIP.read_bytes()[:size])
            house.reviews.look_at_folders()
        house.reviews.look_at_folders()
        (review,) = house.reviews.store.all()
        review = when(house.reviews, review.id, "done", "failed")
        assert [hands(each.report) for each in rounds_of(house, review.id)] == [hands(ANSWER)]
        assert house.pit.clock.local(review.start).isoformat() == "2026-03-14T22:30:00+01:00"
        house.reviews.delete(review.id)
    with House(config) as house:
        for _ in range(2):
            house.reviews.look_at_folders()
        assert house.reviews.store.all() == []


def test_a_watched_file_gives_way_to_a_supervisor(tmp_path):
    (cameras := tmp_path / "data/reviews/cameras").mkdir(parents=True)
    shutil.copy(LAYOUT, cameras / "Dome 4.toml")
    (night := tmp_path / "night").mkdir()
    copied(night / "long.mp4", times=100)
    with House(configured(tmp_path, watched=[WatchedFolder(folder=night, camera="Dome 4")])) as house:
        for _ in range(2):
            house.reviews.look_at_folders()
        watched = eventually(lambda: house.reviews.progress, patience=240).id
        when(house.reviews, started(house, CLIP), "done")
        assert house.reviews.store.get(watched).state == "running"
        assert eventually(lambda: house.reviews.progress).id == watched


def test_the_oldest_clips_make_room_for_an_upload(tmp_path):
    with House(configured(tmp_path, quota_gb=0.001)) as house:
        id = house.reviews.expect_upload([("first.mp4", 1)], "Zoé").id
        for number in (1, 2):
            (folder := house.reviews.clips.folder(id, number)).mkdir(parents=True)
            (folder / "clip.mp4").write_bytes(bytes(400_000))
            os.utime(folder, (number, number))
        house.reviews.expect_upload([("second.mp4", 400_000)], "Zoé")
        assert [bool(house.reviews.clips.clip(id, number)) for number in (1, 2)] == [False, True]


def test_an_empty_file_is_refused_by_name_and_leaves_no_review(house):
    (house.config.reviews.folder / "b.mp4").touch()
    with pytest.raises(Trouble, match=r"^b\.mp4: 0 bytes"):
        house.reviews.expect_upload([("a.mp4", 9), ("b.mp4", 0)], "Zoé")
    with pytest.raises(Trouble, match=r"^b\.mp4: 0 bytes"):
        house.reviews.pick(["b.mp4"], "Zoé")
    assert house.reviews.store.all() == []


def test_names_show_a_hole_only_beyond_their_rounding():
    names = [f"ch01_2026031422{time}.mp4" for time in ("3000", "3021", "3100")] + ["last.mp4"]
    holes = holes_between(names, [20.25, 19.75, 20, 20], ZoneInfo("UTC"))
    assert [(hole.second, hole.missing, hole.before) for hole in holes] == [(40, 19.25, names[2])]
