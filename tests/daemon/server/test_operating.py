"""Swaps, the disk, limits and configuration, on a real daemon."""

import os
import shutil
import signal
import subprocess
from contextlib import suppress
from threading import Event, Thread

import pytest
from support.rig import BENCH_DARK, Daemon, bench_frame, free_address, run, run_json, shoot, until

import shotline
from shotline.daemon.client.requests import Link, request_swap
from shotline.daemon.journal.writer import Journal
from shotline.daemon.protocol.messages import decode
from shotline.daemon.protocol.wire import pack
from shotline.daemon.server import intake
from shotline.daemon.server.intake import Intake, Receipt


@pytest.fixture
def other(bench):
    """A second model for the bench, whose output has another name."""
    table, path = bench.with_name("other.csv"), bench.with_name("other.npz")
    table.write_text(bench.with_name("share.csv").read_text().replace("share", "other"))
    shotline.import_model(table, shotline.load_instrument(bench), "total").save(path)
    return path


def outputs(daemon):
    return [name for burst in daemon.results("burst") for name in burst["composition"]]


def test_a_swap_waits_for_the_next_burst_outlasts_a_crash_and_can_be_undone(serve, bench, other):
    daemon = serve("--instrument", bench)
    with shotline.Sender(daemon.address) as sender, sender.burst() as burst:
        burst.dark(BENCH_DARK)
        burst.shot(bench_frame())
        sender.flush()
        (running,) = run_json("swap", "--model", other, "--daemon", daemon.address)
        burst.shot(bench_frame())
        sender.flush()
        daemon.stop()
        daemon.start()
        burst.shot(bench_frame())
    assert list(running["models"].values()) == ["other"]
    assert [list(shot["composition"]) for shot in daemon.results("shot")] == [["share"]] * 3
    shoot(daemon)
    with Link(daemon.address) as link:
        for bad, words in (
            (b"junk", "not a shotline model"),
            (shotline.load_model("olivine-pls").content, "not fit"),
        ):
            with pytest.raises(shotline.InputError, match=words):
                request_swap(link, None, [bad])
        shoot(daemon)
        request_swap(link, None, None, back=True)
    shoot(daemon)
    assert outputs(daemon) == ["share", "other", "other", "share"]


def test_sighup_reads_the_files_again_and_keeps_the_old_if_they_are_bad(serve, bench, other):
    daemon, sound = serve("--instrument", bench), bench.read_text()
    for text, logged in ("nonsense", "reload refused"), (sound.replace("share.npz", "other.npz"), "swapped"):
        bench.write_text(text)
        daemon.process.send_signal(signal.SIGHUP)
        until(lambda logged=logged: logged in daemon.log.read_text())
        shoot(daemon)
    assert outputs(daemon) == ["share", "other"]


@pytest.fixture
def small_disk(tmp_path, require):
    (folder := tmp_path / "disk").mkdir()
    mounting = subprocess.run(
        ["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", folder], capture_output=True
    )
    require(mounting.returncode == 0, "the right to mount a small file system")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.mark.parametrize("left_bytes", [0, 2_000_000])
def test_a_full_disk_stops_acknowledgements_loses_nothing_and_recovers(
    bench, small_disk, tmp_path, left_bytes
):
    daemon, filler = Daemon(tmp_path, "--instrument", bench), small_disk / "filler"
    daemon.data = small_disk / "data"
    daemon.start()
    try:
        with shotline.Sender(daemon.address) as sender, sender.burst() as burst:
            burst.dark(BENCH_DARK)
            for seed in range(300):
                if seed == 100:
                    sender.flush()
                    with suppress(OSError):  # a checkpoint may take some of the room first
                        filler.write_bytes(bytes(shutil.disk_usage(small_disk).free - left_bytes))
                if seed == 200:
                    until(lambda: daemon.status()["alarms"])
                burst.shot(bench_frame(seed))
            with pytest.raises(shotline.DaemonError, match="disk is full"):
                sender.flush(1.5)
            filler.unlink()
        until(lambda: len(daemon.results("alarm")) == 2)
        assert [shot["shot"] for shot in daemon.results("shot")] == list(range(1, 301))
        alarms = [(alarm["name"], alarm["state"]) for alarm in daemon.results("alarm")]
        assert alarms == [("low_disk", "raised"), ("low_disk", "cleared")]
    finally:
        daemon.stop()


def test_a_flooding_source_does_not_starve_another(serve, bench):
    daemon, done, frame = serve("--instrument", bench), Event(), bench_frame()

    def flood():
        with shotline.Sender(daemon.address, "flood", block=True, spool_bytes=10**6) as sender:
            while not done.is_set():
                with sender.burst(level="dark-subtracted") as burst:
                    for _ in range(500):
                        burst.shot(frame)

    (flooder := Thread(target=flood)).start()
    until(lambda: daemon.status()["shots"] > 1000)
    shoot(daemon, 50, "polite")
    done.set()
    flooder.join()
    places = [at for at, shot in enumerate(daemon.results("shot")) if shot["source"] == "polite"]
    assert len(places) == 50
    assert places[-1] < daemon.status()["shots"] - 1, "it was served only after the flood"


@pytest.mark.parametrize("limit", ["MAX_OPEN_BURSTS", "MAX_SOURCES"])
def test_a_stream_past_a_limit_is_told_so_and_not_acknowledged(tmp_path, bench, monkeypatch, limit):
    monkeypatch.setattr(intake, limit, 2)
    start = {"v": 1, "type": "start", "stream": "s", "seq": 1, "burst": "b", "time": 0, "level": "raw"}
    with Journal(tmp_path / "data") as journal, journal.transaction():
        taking, receipt = Intake(shotline.Setup.load(bench), journal), Receipt()
        for source in "abc":
            packed = pack(start | {"source": source})
            taking.take((source, "s"), [(decode(packed), packed)], receipt)
    assert [ack["type"] for ack in receipt.acks.values()] == ["ack", "ack", "error"]


@pytest.mark.long
def test_a_live_journal_is_checked_and_copied_and_a_damaged_one_refused_untouched(serve, bench, tmp_path):
    daemon, copy = serve("--instrument", bench), tmp_path / "copy"
    shoot(daemon, 400)
    assert run("journal", "check", daemon.data).stdout == "sound, with 402 results\n"
    run("journal", "backup", daemon.data, copy)
    with shotline.Archive(copy) as archive:
        assert list(archive.results()) == daemon.results()

    file = copy / "journal.sqlite"
    file.write_bytes(damaged := file.read_bytes()[:-40_000])
    assert run("journal", "check", copy, check=False).returncode == 1
    assert "malformed" in run("serve", "--instrument", bench, "--data", copy, check=False).stderr
    assert file.read_bytes() == damaged


def test_an_option_beats_the_environment_which_beats_the_file(launch, bench, tmp_path, monkeypatch):
    config, address = tmp_path / "shotline.toml", free_address()
    config.write_text(
        f"instrument = '{bench}'\ndata = '{tmp_path}/file'\nlisten = 'nowhere'\nspectra = false"
    )
    monkeypatch.setitem(os.environ, "SHOTLINE_DATA", f"{tmp_path}/environment")
    monkeypatch.setitem(os.environ, "SHOTLINE_LISTEN", "nowhere either")
    launch("serve", "--config", config, "--listen", address)
    assert shotline.status(address)["instrument"] == "bench"
    assert [(tmp_path / name).exists() for name in ("file", "environment")] == [False, True]
    config.write_text("lissen = 1")
    assert "found the key 'lissen'" in run("serve", "--config", config, check=False).stderr
