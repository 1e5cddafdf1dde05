import sqlite3
from contextlib import ExitStack, closing, contextmanager, suppress
from threading import Event, Thread

import numpy as np
import pytest
from support.journals import log_bursts
from support.rig import (
    BENCH_DARK,
    PATIENCE_S,
    Daemon,
    bench_frame,
    numbers,
    of_type,
    results_of,
    run,
    until,
    written,
)

import shotline
from shotline import Archive, Sender
from shotline.daemon.journal.budget import Budget
from shotline.daemon.journal.writer import PAGE_SIZE

SECOND = 1 / 86_400


def used_bytes(folder):
    with Archive(folder) as archive:
        return PAGE_SIZE * (archive.value("PRAGMA page_count") - archive.value("PRAGMA freelist_count"))


def frames_in(folder):
    with Archive(folder) as archive:
        return archive.value("SELECT count(*) FROM frames")


@contextmanager
def watching_size(folder):
    """Gives a list of the folder's sizes, which grows until the block ends."""
    sizes, done = [], Event()

    def watch():
        while not done.wait(0.002):
            with suppress(FileNotFoundError):
                sizes.append(sum(path.stat().st_size for path in folder.iterdir()))

    (thread := Thread(target=watch)).start()
    try:
        yield sizes
    finally:
        done.set()
        thread.join()


def olivine_shot():
    recording = next(shotline.simulate(shotline.load_scenario("olivine"), 1)).recording
    return recording.darks[0][1], recording.shots[-1]


def fire_singly(sender, bursts, dark, shot):
    for _ in range(bursts):
        with sender.burst() as burst:
            burst.dark(dark)
            burst.shot(shot)


@pytest.mark.long
def test_turning_on_keep_days_frees_old_frames_and_spectra_at_once(serve):
    daemon = serve("--instrument", "marscode")
    empty = used_bytes(daemon.data)
    with Sender(daemon.address) as sender:
        fire_singly(sender, 30, *olivine_shot())
    until(lambda: not daemon.status()["backlog"])
    results, full = daemon.results(), used_bytes(daemon.data)
    daemon.stop()
    with closing(sqlite3.connect(daemon.data / "journal.sqlite")) as db, db:
        db.execute("UPDATE frames SET received = received - 2 * 86400")
    daemon.arguments += "--keep-days", 1
    daemon.start()
    until(lambda: frames_in(daemon.data) == 1)
    assert used_bytes(daemon.data) - empty < 0.1 * (full - empty)
    assert daemon.results()[: len(results)] == results
    seq = of_type(results, "posterior")[0]["seq"]
    with Archive(daemon.data) as archive, pytest.raises(shotline.InputError, match="retention has deleted"):
        archive.posterior(seq)


def test_an_open_burst_does_not_block_retention_and_outlives_its_own_frames(serve, bench):
    daemon, frames = (
        serve("--instrument", bench, "--keep-days", 0.2 * SECOND),
        list(map(bench_frame, range(9))),
    )
    with Sender(daemon.address) as sender, sender.burst() as burst:
        burst.dark(BENCH_DARK)
        for frame in frames[:5]:
            burst.shot(frame)
        with Sender(daemon.address, "other") as other:
            fire_singly(other, 5, BENCH_DARK, bench_frame())
        sender.flush()
        until(lambda: frames_in(daemon.data) == 1)
        daemon.stop()
        daemon.start()
        for frame in frames[5:]:
            burst.shot(frame)
    own = [result for result in daemon.results() if result["source"] == "instrument"]
    assert numbers(own) == numbers(results_of(shotline.Setup.load(bench), written((BENCH_DARK,), *frames)))


def test_frames_within_their_time_stay(serve, bench):
    daemon = serve("--instrument", bench, "--keep-days", 1)
    with Sender(daemon.address) as sender:
        fire_singly(sender, 3, BENCH_DARK, bench_frame())
    uptime_s = daemon.status()["uptime_s"]
    until(lambda: daemon.status()["uptime_s"] > uptime_s + 0.3)
    assert frames_in(daemon.data) == 12


@pytest.mark.long
@pytest.mark.parametrize("shape", ["bursts of one shot", "one long burst"])
def test_ten_times_the_size_limit_passes_through_a_journal_that_stays_under_it(serve, shape):
    daemon, (dark, shot) = serve("--instrument", "marscode", "--max-journal-mb", 8), olivine_shot()
    frames = round(80e6 / shot.nbytes)
    with (
        watching_size(daemon.data) as sizes,
        Sender(daemon.address, "idle") as idle,
        idle.burst() as left_open,
    ):
        left_open.dark(dark)
        left_open.shot(shot)
        idle.flush()
        with Sender(daemon.address, block=True) as sender:
            if shape == "one long burst":
                with sender.burst() as burst:
                    burst.dark(dark)
                    for _ in range(frames):
                        burst.shot(shot)
            else:
                fire_singly(sender, frames // 2, dark, shot)
        daemon.stop()
        daemon.start()
        for _ in range(5):
            left_open.shot(shot)
    assert 4e6 < max(sizes) < 8e6
    status = daemon.status()
    assert status["shots"] == 6 + (frames if shape == "one long burst" else frames // 2)
    assert (status["rejected"], status["missing"]) == (0, 0)
    assert status["posteriors"] + status["backlog"] == status["bursts"]
    last = daemon.results("burst")[-1]
    assert (last["source"], last["shots"], bool(last["composition"])) == ("idle", 6, True)
    assert "sound" in run("journal", "check", daemon.data).stdout
    with shotline.Subscriber(daemon.address) as late:
        gap, following = late.receive(PATIENCE_S), late.receive(PATIENCE_S)
    assert (gap["type"], gap["frames"], gap["runs"]) == ("missing", "result", [[1, following["seq"] - 1]])


@pytest.mark.long
def test_a_journal_that_is_over_a_new_limit_shrinks_at_the_start(bench, tmp_path):
    daemon = Daemon(tmp_path, "--instrument", bench, "--max-journal-mb", 5)
    log_bursts(daemon.data, shotline.Setup.load(bench), 300, shots=30)
    assert used_bytes(daemon.data) > 8e6
    try:
        assert daemon.start().status()["shots"] == 9000
        assert sum(path.stat().st_size for path in daemon.data.iterdir()) < 5e6
        assert daemon.results("burst")[-1]["target"] == "T299"
    finally:
        daemon.stop()


@pytest.mark.long
def test_a_long_read_pauses_frames_rather_than_let_the_log_pass_the_limit(serve, bench):
    daemon, frame = serve("--instrument", bench, "--max-journal-mb", 5), bench_frame().astype(np.float64)
    with watching_size(daemon.data) as sizes, Sender(daemon.address) as sender, sender.burst() as burst:
        reader = sqlite3.connect(daemon.data / "journal.sqlite")
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM results").fetchall()
        for _ in range(4000):
            burst.shot(frame)
        until(lambda: "long read" in str(daemon.status()["alarms"]))
        reader.close()
    assert max(sizes) < 5e6
    assert daemon.status()["shots"] == 4000


def chemcam_frames():
    instrument = shotline.load_instrument("chemcam")
    shot = np.random.default_rng(0).exponential(size=instrument.pixels) ** 4 + 100
    return np.full(instrument.pixels, 100, np.uint16), shot.astype(np.uint16)


@pytest.mark.long
def test_results_far_larger_than_their_frames_and_a_huge_frame_pass_under_the_limit(serve):
    daemon = serve("--instrument", "chemcam", "--spectra", "--max-journal-mb", 10)
    with watching_size(daemon.data) as sizes, Sender(daemon.address, timeout_s=20) as sender:
        fire_singly(sender, 300, *chemcam_frames())
        with sender.burst() as burst:
            burst.shot(np.zeros(900_000))
    assert max(sizes) < 10e6
    assert (daemon.status()["bursts"], sender.rejected) == (301, 1)


@pytest.mark.long
def test_many_open_bursts_take_turns_under_the_limit(serve):
    daemon, (dark, shot) = serve("--instrument", "chemcam", "--max-journal-mb", 10), chemcam_frames()
    with watching_size(daemon.data) as sizes, ExitStack() as stack:
        senders = [stack.enter_context(Sender(daemon.address, f"s{n}", timeout_s=30)) for n in range(20)]
        bursts = [sender.burst() for sender in senders]
        for number in range(60):
            for burst in bursts:
                burst.shot(shot) if number else burst.dark(dark)
        for burst in bursts:
            burst.stop()
    assert max(sizes) < 10e6
    assert (daemon.status()["shots"], daemon.status()["rejected"]) == (20 * 59, 0)


def test_a_limit_too_small_for_the_models_is_refused_with_what_it_takes():
    setup = shotline.Setup.load("marscode")
    with pytest.raises(shotline.InputError, match="too small") as refusal:
        Budget(5e6, setup).check(new_bytes=2_400_000)
    Budget(float(str(refusal.value).split()[-3]) * 1e6, setup).check(new_bytes=2_400_000)


def test_keep_days_frees_bursts_that_never_stopped(serve, bench):
    daemon = serve("--instrument", bench, "--keep-days", 0.3 * SECOND, "--burst-timeout", 0.1)
    with Sender(daemon.address) as sender:
        sender.burst().dark(BENCH_DARK)
    until(lambda: daemon.results("burst"))
    with Archive(daemon.data) as archive:
        until(lambda: not archive.value("SELECT count(*) FROM snapshots"))
