import os
import signal
import subprocess
import sys
from itertools import islice

import msgpack
import numpy as np
import pytest
from support.rig import (
    BENCH_DARK,
    PATIENCE_S,
    Daemon,
    Wire,
    bench_frame,
    free_address,
    numbers,
    of_type,
    run,
    until,
)

import shotline
from shotline import DaemonError, InputError, Sender, Subscriber
from shotline.daemon.protocol.encoder import encode
from shotline.instruments.take import Take
from shotline.simulator.pacing import stream


def send(address, shots, source="bench"):
    with Sender(address, source) as sender, sender.burst("rock") as burst:
        burst.dark(BENCH_DARK)
        for seed in range(shots):
            burst.shot(bench_frame(seed))


def olivine(bursts):
    fired = shotline.simulate(shotline.load_scenario("olivine"), bursts, seed=5)
    return [Take(burst.target, burst.recording, known=burst.known) for burst in fired]


def test_sigkill_in_mid_burst_leaves_one_result_for_each_shot_equal_to_an_offline_run(serve):
    daemon, takes = serve("--instrument", "marscode"), olivine(2)
    with Sender(daemon.address) as sender, Subscriber(daemon.address) as subscriber:
        heard = []
        for sent, _ in enumerate(pause for take in takes for pause in encode(take, sender.post)):
            if sent in (25, 90):
                heard.append(subscriber.receive(PATIENCE_S))
                until(lambda sent=sent: daemon.status()["shots"] >= sent - 15)
                daemon.stop()
            if sent in (35, 100):
                daemon.start()
        sender.flush()
        until(lambda: daemon.status()["posteriors"] == 2)
        results = daemon.results()
        heard += islice(subscriber, len(results) - len(heard))
    assert heard == results
    assert [result["seq"] for result in results] == list(range(1, 127))
    offline = list(shotline.predict(shotline.Setup.load("marscode"), takes))
    for kind in ("dark", "shot", "burst"):
        assert numbers(of_type(results, kind)) == numbers(of_type(offline, kind))
    for live, expected in zip(of_type(results, "posterior"), of_type(offline, "posterior"), strict=True):
        assert live["converged"]
        assert live["parameters"] == expected["parameters"]


def test_a_killed_worker_is_replaced_and_its_burst_still_gets_a_posterior(serve):
    daemon = serve("--instrument", "marscode")
    (worker,) = until(lambda: daemon.status()["workers"])
    os.kill(worker, signal.SIGSTOP)
    with Sender(daemon.address) as sender:
        stream(olivine(1), sender, 0)
    assert (daemon.status()["shots"], daemon.status()["backlog"]) == (60, 1)
    os.kill(worker, signal.SIGKILL)
    (posterior,) = until(lambda: daemon.results("posterior"))
    assert posterior["parameters"]["Fo"]["mean"] == pytest.approx(25, abs=5)
    assert daemon.status()["workers"] != [worker]


def test_interleaved_sources_get_the_numbers_that_each_gets_alone(serve, bench):
    daemon = serve("--instrument", bench)
    send(daemon.address, 40, "alone")
    with (
        Sender(daemon.address, "a") as a,
        Sender(daemon.address, "b") as b,
        a.burst() as one,
        b.burst() as two,
    ):
        one.dark(BENCH_DARK)
        two.dark(BENCH_DARK + 50)
        for seed in range(40):
            one.shot(bench_frame(seed))
            two.shot(bench_frame(seed) + 50)
    results = [result for result in daemon.results() if result["type"] != "dark"]
    alone, a, b = (numbers(r for r in results if r["source"] == source) for source in ("alone", "a", "b"))
    assert len(alone) == 41
    assert alone == a == b


def test_bad_messages_are_rejected_with_their_reason_and_the_stream_goes_on(serve, bench):
    daemon = serve("--instrument", bench)
    wire = Wire(daemon.address)
    assert "msgpack" in wire.raw(b"\xc1junk")["reason"]
    assert "several parts" in wire.raw(b"a", b"b")["reason"]
    assert "version 2" in wire.raw(msgpack.packb({"v": 2}))["reason"]
    assert wire.send(1, "start", level="dark-subtracted")["seq"] == 1
    assert "7 pixels a frame, but bench has 200" in wire.shot(2, 1, bytes(14))["rejected"][0]["reason"]
    assert "dtype" in wire.send(3, "shot", number=2, dtype="O", data=b"")["rejected"][0]["reason"]
    assert wire.shot(5, 4)["seq"] == 3, "a message after a gap is not taken"
    assert wire.shot(4, 3) == wire.shot(4, 3), "a repeat is acknowledged again"
    wire.send(5, "stop", shots=4)
    kinds = [result["type"] for result in numbers(daemon.results())]
    assert kinds == ["rejected"] * 5 + ["shot", "missing", "burst"]
    assert daemon.results("burst")[0]["composition"]["share"]["value"] == pytest.approx(100 * 9 / 27, abs=1)


def test_a_slow_and_a_late_subscriber_get_everything_in_order(serve, bench):
    daemon = serve("--instrument", bench)
    with Subscriber(daemon.address) as slow:
        assert slow.receive(0.2) is None
        send(daemon.address, 12_000)
        assert [result["seq"] for result in islice(slow, 12_002)] == list(range(1, 12_003))
    with Subscriber(daemon.address, since=11_000) as late, Subscriber(daemon.address, since=None) as new:
        assert [result["seq"] for result in islice(late, 1002)] == list(range(11_001, 12_003))
        assert new.receive(0.2) is None
        send(daemon.address, 1)
        assert new.receive(PATIENCE_S)["seq"] == 12_003


def test_a_full_spool_drops_frames_and_the_daemon_reports_them_missing(serve, bench):
    daemon = serve("--instrument", bench)
    daemon.stop()
    with Sender(daemon.address, spool_bytes=3000) as sender:
        with sender.burst(level="dark-subtracted") as burst:
            for seed in range(20):
                burst.shot(bench_frame(seed))
        daemon.start()
    (missing,) = daemon.results("missing")
    assert 0 < sender.dropped == missing["count"] == 20 - len(daemon.results("shot"))
    assert missing["runs"] == [[21 - sender.dropped, 20]]
    assert daemon.status()["missing"] == sender.dropped


def test_a_silent_burst_gets_a_result_and_resumes_when_its_sender_returns(serve, bench):
    daemon = serve("--instrument", bench, "--burst-timeout", 0.3)
    with Sender(daemon.address) as sender, sender.burst() as burst:
        burst.dark(BENCH_DARK)
        burst.shot(bench_frame(0))
        burst.shot(bench_frame(1))
        until(lambda: daemon.results("burst"))
        burst.shot(bench_frame(2))
    first, *_, last = daemon.results("burst")
    assert first["flags"] == ["incomplete"]
    assert (last["flags"], last["shots"], last["good_shots"]) == ([], 3, 2)
    assert [shot["shot"] for shot in daemon.results("shot")] == [1, 2, 3]


def test_drift_from_titanium_is_kept_through_a_restart_for_its_source_alone(serve, bench):
    np.savetxt(
        bench.with_name("ti.csv"), np.c_[400 + np.arange(200) / 2, bench_frame() - 100.0], delimiter=","
    )
    bench.write_text(bench.read_text() + '[drift]\ntitanium = "ti.csv"')
    daemon = serve("--instrument", bench)
    with Sender(daemon.address, "bench") as sender, sender.burst(kind="titanium") as burst:
        burst.dark(BENCH_DARK)
        burst.shot(bench_frame(1, shift_px=2.6))
    daemon.stop()
    daemon.start()
    send(daemon.address, 2)
    send(daemon.address, 2, "other")
    titanium, kept, other = daemon.results("burst")
    assert titanium["composition"] is None
    assert titanium["drift_px"] == kept["drift_px"] == [pytest.approx(2.6, abs=0.1)]
    assert (kept["flags"], other["drift_px"]) == (["drifted"], [0])


@pytest.mark.long
def test_clients_notice_a_daemon_with_a_new_journal(serve, bench, tmp_path):
    daemon = serve("--instrument", bench)
    with Sender(daemon.address) as sender, Subscriber(daemon.address) as subscriber:
        for folder in ("second", None):
            with sender.burst(level="dark-subtracted") as burst:
                burst.shot(bench_frame())
            sender.flush()
            if folder:
                assert len(list(islice(subscriber, 2))) == 2
                daemon.stop()
                daemon.data = tmp_path / folder
                daemon.start()
        assert [result["type"] for result in numbers(daemon.results())] == ["missing", "shot", "burst"]
        with pytest.raises(InputError, match="another journal"):
            subscriber.receive(PATIENCE_S)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_stops_the_daemon_and_its_workers_cleanly(serve, number):
    daemon = serve("--instrument", "marscode")
    (worker,) = until(lambda: daemon.status()["workers"])
    assert daemon.stop(number) == 0
    assert '"stopped"' in daemon.log.read_text()
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)


@pytest.mark.long
def test_a_second_daemon_is_refused_the_folder_and_the_port(serve, bench, tmp_path):
    daemon = serve("--instrument", bench)
    second = ("serve", "--instrument", bench)
    assert (
        "another daemon"
        in run(*second, "--data", daemon.data, "--listen", free_address(), check=False).stderr
    )
    assert "in use" in run(*second, "--data", tmp_path / "b", "--listen", daemon.address, check=False).stderr


def test_nothing_listens_beyond_loopback_unasked(bench, tmp_path):
    done = run(
        "serve", "--instrument", bench, "--data", tmp_path / "d", "--listen", "0.0.0.0:5570", check=False
    )
    assert done.returncode == 1
    assert "not a loopback address" in done.stderr
    assert "--keys" in done.stderr


def test_a_sender_with_no_daemon_says_what_is_undelivered(tmp_path):
    undelivered = pytest.raises(DaemonError, match="2 messages are not delivered")
    with undelivered, Sender(Daemon(tmp_path).address, timeout_s=0.2) as sender, sender.burst():
        pass


def loaded_by(code):
    listing = f"{code}\nimport sys; print(*{{name.partition('.')[0] for name in sys.modules}})"
    return set(subprocess.check_output([sys.executable, "-c", listing], text=True).split())


def test_clients_import_nothing_heavy_and_the_daemon_no_training_library():
    assert not loaded_by("from shotline import Sender, Subscriber") & {"numba", "scipy", "pydantic", "rich"}
    serving = "import shotline.cli, shotline.daemon.server.loop, shotline.daemon.server.hot_swap as s\n"
    serving += "s.warm_up(s.Setup.load('marscode'))"
    assert not loaded_by(serving) & {"sklearn", "matplotlib", "pandas", "astropy"}
