"""Files that grow, pause, change or cannot be read."""

import hashlib
import json
import os
import time
from threading import Event, Thread

import numpy as np
import pytest
from support.rig import BENCH_DARK, bench_frame, numbers, until

import shotline
from shotline.daemon.bridges.folder import bridge as module
from shotline.daemon.bridges.folder import courier, settling
from shotline.daemon.bridges.folder.bridge import Folder
from shotline.daemon.bridges.folder.courier import Courier
from shotline.daemon.protocol.encoder import encode

pytestmark = pytest.mark.long


SHOTS = [bench_frame(seed) for seed in range(10)]


def table(shots):
    rows = [["wavelength", *(400 + np.arange(200) / 2)], ["dark", *BENCH_DARK]]
    rows += [[f"shot{number}", *shot] for number, shot in enumerate(shots, 1)]
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


class Watched:
    """A folder, its bridge in a thread, and their daemon."""

    def __init__(self, path, daemon, bench):
        self.path, self.daemon, self.bench = path, daemon, bench
        self.file, self.ledger = path / "rock.csv", path / ".shotline-sent"
        self.instrument = shotline.load_instrument(bench)
        self.thread = None
        path.mkdir()

    def start(self):
        self.stopping = Event()
        bridge = Folder(self.path, self.instrument, self.daemon.address, settle_s=0.05)
        self.thread = Thread(target=bridge.run, args=[self.stopping])
        self.thread.start()

    def stop(self):
        if self.thread:
            self.stopping.set()
            self.thread.join()

    def sent(self, file=None):
        """Wait until the ledger lists a file as it is now."""
        file = file or self.file
        words = json.dumps({"file": file.name, "stamp": [file.stat().st_size, file.stat().st_mtime_ns]})

        def listed():
            assert self.thread.is_alive()
            return self.ledger.exists() and words[:-1].encode() in self.ledger.read_bytes()

        until(listed)

    def write(self, shots):
        self.file.write_text(table(shots))
        self.sent()

    def forget(self):
        self.stop()
        self.ledger.unlink()
        self.start()
        self.sent()

    def bursts(self):
        results = self.daemon.results("burst")
        assert not self.daemon.results("rejected") + self.daemon.results("missing")
        return list({burst["burst"]: burst["shots"] for burst in results}.values())

    def assert_as_predicted(self):
        takes = shotline.read_takes([self.file], self.instrument)
        _, *expected = numbers(shotline.predict(shotline.Setup.load(self.bench), takes))
        last = numbers(self.daemon.results("burst"))[-1]
        last.pop("replaces", None)
        assert [*numbers(self.daemon.results("shot")), last] == expected


@pytest.fixture
def watched(serve, bench, tmp_path, monkeypatch):
    monkeypatch.setattr(module, "SCAN_S", 0.02)
    watched = Watched(tmp_path / "watched", serve("--instrument", bench), bench)
    yield watched
    watched.stop()


def test_a_file_that_grows_is_one_burst_with_or_without_its_ledger(watched):
    watched.start()
    for shots in 2, 4, 6, 8, 10:
        watched.write(SHOTS[:shots])
        if shots in (4, 10):
            watched.forget()
    assert watched.bursts() == [10]
    assert len(watched.daemon.results("burst")) == 5
    watched.assert_as_predicted()


def test_a_file_that_grows_an_hour_later_has_no_clock_jump(watched, monkeypatch):
    watched.start()
    watched.write(SHOTS[:4])
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + 3600)
    watched.write(SHOTS)
    watched.assert_as_predicted()


def test_a_burst_that_cannot_go_on_is_followed_by_one_of_the_new_shots(watched, monkeypatch):
    position = Courier.position
    watched.start()
    watched.write(SHOTS[:3])
    with monkeypatch.context() as patch:
        patch.setattr(Courier, "position", lambda *words: position(*words) | {"resumable": False})
        watched.write(SHOTS[:5])
    watched.forget()
    watched.write(SHOTS)
    assert watched.bursts() == [3, 7]


def test_a_table_of_samples_that_grows_sends_each_sample_once(watched):
    head = "meta," + ",".join(["wvl"] * 200) + "\nname," + table([]).split("\n")[0].partition(",")[2] + "\n"
    rows = [f"s{number}," + ",".join(map(str, shot)) + "\n" for number, shot in enumerate(SHOTS)]
    watched.start()
    for count in 2, 5:
        watched.file.write_text(head + "".join(rows[:count]))
        watched.sent()
        watched.forget()
    assert [burst["target"] for burst in watched.daemon.results("burst")] == ["s0", "s1", "s2", "s3", "s4"]


def test_an_overwritten_file_is_a_new_burst_even_if_it_begins_alike(watched):
    watched.start()
    for shots in SHOTS[:4], SHOTS[4:9], SHOTS[:2] + SHOTS[6:], SHOTS[:3], SHOTS[:3] + SHOTS[6:]:
        watched.write(shots)
    watched.forget()
    assert watched.bursts() == [4, 5, 6, 7]


@pytest.mark.parametrize("then", ["grown", "overwritten"])
def test_a_delivery_that_was_cut_short_goes_on(watched, monkeypatch, then):
    post, cut = Courier.post, Event()

    def failing(courier, stream, messages, after):
        post(courier, stream, messages[:1], after)
        courier.flush()
        watched.stopping.set()
        cut.set()
        raise OSError("cut short")

    watched.start()
    watched.write(SHOTS[:2])
    with monkeypatch.context() as patch:
        patch.setattr(Courier, "post", failing)
        watched.file.write_text(table(SHOTS[:6]))
        until(cut.is_set)
        watched.stop()
    watched.file.write_text(table(SHOTS if then == "grown" else SHOTS[:2] + SHOTS[5:]))
    watched.start()
    watched.sent()
    watched.forget()
    if then == "grown":
        watched.assert_as_predicted()
    else:
        assert watched.bursts() == [2, 7]


def test_many_files_arrive_once_and_in_order_through_a_kill_and_a_lost_ledger(watched, monkeypatch):
    """Among them are one that cannot be read, and one that is longer than the window."""
    files = [watched.path / f"rock{number}.csv" for number in range(100)]
    for number, file in enumerate(files):
        file.write_text(
            {40: "no spectrum", 50: table(SHOTS * 30)}.get(number) or table([bench_frame(number)])
        )
        os.utime(file, (number, number))
    post = Courier.post

    def post_and_kill(courier, stream, messages, *after):
        post(courier, stream, messages, *after)
        if messages[0]["target"] == "rock45" and not killed.is_set():
            watched.daemon.stop()
            killed.set()

    killed = Event()
    monkeypatch.setattr(Courier, "post", post_and_kill)
    monkeypatch.setattr(courier, "TIMEOUT_S", 0.5)
    watched.start()
    until(killed.is_set)
    watched.daemon.start()
    watched.file = files[-1]
    watched.sent()
    watched.forget()
    del files[40]
    assert [burst["target"] for burst in watched.daemon.results("burst")] == [file.stem for file in files]
    assert watched.bursts() == [1] * 49 + [300] + [1] * 49


def test_a_pause_inside_the_last_number_gives_each_shot_one_result(watched):
    watched.start()
    watched.file.write_text(table(SHOTS[:5])[:-2])
    time.sleep(1)
    watched.write(SHOTS)
    watched.assert_as_predicted()


def test_a_file_with_no_final_newline_is_sent_whole(watched, monkeypatch):
    monkeypatch.setattr(settling, "OPEN_NUMBER_S", 0.3)
    watched.start()
    watched.file.write_text(table(SHOTS).rstrip())
    watched.sent()
    watched.assert_as_predicted()


def test_a_name_that_is_not_utf_8_is_read_as_latin_1(watched):
    file = watched.path / os.fsdecode("grès.csv".encode("latin-1"))
    file.write_text(table(SHOTS))
    watched.start()
    watched.sent(file)
    assert [burst["target"] for burst in watched.daemon.results("burst")] == ["grès"]


def test_damaged_lines_of_the_ledger_are_passed_over(watched):
    lines = b"\xff\xfe}", b"{broken}", b'{"shots": 1}', b'{"file": "rock.csv", "shots": "x"}', b"[" * 10**5
    watched.ledger.write_bytes(b"\n".join(lines))
    watched.start()
    watched.write(SHOTS)
    assert watched.bursts() == [10]


@pytest.mark.parametrize("fault", [OSError(5, "Input/output error"), ZeroDivisionError()])
def test_a_read_that_fails_is_tried_again(watched, monkeypatch, fault):
    read, faults = module.read_recordings, [fault, fault]

    def unsteady(*arguments, **options):
        if faults:
            raise faults.pop()
        return read(*arguments, **options)

    monkeypatch.setattr(module, "read_recordings", unsteady)
    watched.start()
    watched.write(SHOTS)
    assert watched.bursts() == [10]


def test_a_bad_file_does_not_hold_up_one_with_a_like_name(watched):
    (watched.path / "a_run0001.csv").write_text("no spectrum")
    (good := watched.path / "a_run0002.csv").write_text(table(SHOTS))
    watched.start()
    watched.sent(good)


def test_a_file_that_was_sent_in_one_piece_with_no_note_is_known(watched):
    watched.file.write_text(table(SHOTS[:4]))
    (take,) = shotline.read_takes([watched.file], watched.instrument)
    digest = hashlib.sha256(take.recording.shots.tobytes()).hexdigest()[:16]
    stream = hashlib.sha256(f"'rock.csv' {digest}".encode()).hexdigest()[:16]
    with shotline.Sender(watched.daemon.address, watched.instrument.name, stream=stream) as sender:
        list(encode(take, sender.post))
    watched.start()
    watched.sent()
    watched.write(SHOTS[:6])
    watched.forget()
    watched.write(SHOTS)
    assert watched.bursts() == [4, 6]


def test_a_table_of_positions_places_a_file_even_if_its_row_comes_later(watched):
    positions = watched.path / "positions.csv"
    positions.write_text("file,x,y\n")
    watched.start()
    watched.file.write_text(table(SHOTS[:3]))
    time.sleep(0.3)  # well past the settling time
    positions.write_text("file,x,y\nrock.csv,1.5,-2\n")
    watched.sent()
    assert [burst["meta"] for burst in watched.daemon.results("burst")] == [{"x_mm": 1.5, "y_mm": -2}]
    assert b"positions" not in watched.ledger.read_bytes()


def test_a_growing_table_of_samples_sends_each_row_once_with_its_time_and_place(watched):
    rows = [["sample", "x (mm)", "time", *(400 + np.arange(200) / 2)], ["dark", "", "", *BENCH_DARK]]
    watched.start()
    for number, name in enumerate(["basalt", "basalt", "granite", "basalt"]):
        rows.append([name, number, 1_700_000_000 + number, *SHOTS[number]])
        watched.file.write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
        watched.sent()
    shots = [
        (s["target"], s["meta"]["x_mm"], s["time"] - 1_700_000_000) for s in watched.daemon.results("shot")
    ]
    assert shots == [("basalt", 0, 0), ("basalt", 1, 1), ("granite", 2, 2), ("basalt", 3, 3)]
