import signal
import time

import msgpack
import numpy as np
import pytest
import zmq
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support.rig import BENCH_DARK, bench_frame, free_address, numbers, of_type, run, until

import shotline
from shotline.daemon.bridges.plain import BurstFramer
from shotline.daemon.pipeline.streams import Pipeline
from shotline.daemon.protocol.encoder import encode
from shotline.daemon.protocol.messages import check
from shotline.instruments.recording import Recording
from shotline.instruments.take import Take

SHOTS = np.array([bench_frame(seed) for seed in range(4)])
TAKE = Take("rock", Recording(SHOTS, level="raw", darks=[(0, BENCH_DARK)]))


def plain_messages(burst):
    messages = []
    list(encode(TAKE, messages.append))
    return [message | {"burst": burst} for message in messages]


def table(shots=SHOTS):
    """A frame in each row, so that a file cut between rows looks whole."""
    rows = [["wavelength", *(400 + np.arange(200) / 2)], ["dark", *BENCH_DARK]]
    rows += [[f"shot{number}", *shot] for number, shot in enumerate(shots, 1)]
    return [",".join(map(str, row)) + "\n" for row in rows]


@pytest.fixture
def expected(bench):
    return numbers(shotline.predict(shotline.Setup.load(bench), [TAKE]))


@pytest.mark.parametrize(("kind", "option"), [(zmq.PUSH, "--pull"), (zmq.XPUB, "--sub")])
def test_a_plain_socket_gives_what_the_sender_gives(serve, launch, bench, expected, kind, option):
    daemon, address = serve("--instrument", bench), free_address()
    bridge, log = launch("bridge", "plain", option, address, "--daemon", daemon.address)
    with zmq.Context() as context, context.socket(kind) as source:
        (source.connect if kind == zmq.PUSH else source.bind)(f"tcp://{address}")
        if kind == zmq.XPUB:
            source.recv()
        source.send(b"\xc1 not msgpack")
        for message in plain_messages(1):
            source.send_multipart([b"topic", msgpack.packb(message)])
        until(lambda: daemon.results("burst"))
    assert numbers(daemon.results()) == expected
    assert "not a msgpack message" in log.read_text()
    bridge.terminate()
    assert bridge.wait() == 0


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sets(st.integers(1, 26)), st.booleans())
def test_whatever_a_plain_source_loses_is_reported(bench, lost, whole_burst):
    sent = [message for burst in range(4) for message in plain_messages(burst)]
    arrived = [m for at, m in enumerate(sent) if at not in lost and not (whole_burst and m["burst"] == 2)]
    posted = []
    framer = BurstFramer(posted.append, "raw")
    for message in arrived:
        framer.take(message)
    envelope = {"v": 1, "source": "a", "stream": "a"}
    messages = [check(fields | envelope | {"seq": seq}) for seq, fields in enumerate(posted, 1)]
    results = Pipeline(shotline.Setup.load(bench)).process(messages).results

    assert not of_type(results, "rejected")
    assert len(of_type(results, "shot")) == len(of_type(arrived, "shot"))
    missing = of_type(results, "missing")
    assert len(of_type(results, "burst")) + sum(m["count"] for m in missing if m["frames"] == "burst") == 4
    for burst in of_type(results, "burst"):
        gaps = sum(m["count"] for m in missing if (m["burst"], m["frames"]) == (burst["burst"], "shot"))
        assert burst["shots"] + gaps == 4 or "incomplete" in burst["flags"]


def test_a_subscriber_outlasts_a_message_of_any_size(serve, launch, bench, expected):
    daemon, address = serve("--instrument", bench), free_address()
    _, log = launch("bridge", "plain", "--sub", address, "--daemon", daemon.address)
    with zmq.Context() as context, context.socket(zmq.XPUB) as source:
        source.rcvtimeo, source.linger = 20_000, 0
        source.bind(f"tcp://{address}")
        source.recv()
        source.send(bytes(40 * 2**20))
        assert [source.recv(), source.recv()] == [b"\0", b"\1"]  # it hangs up, and subscribes again
        for message in plain_messages(1):
            source.send(msgpack.packb(message))
        until(lambda: daemon.results("burst"))
    assert numbers(daemon.results()) == expected
    assert "source lost" in log.read_text()


@pytest.mark.long
def test_a_folder_sends_each_whole_file_once(serve, launch, bench, expected, tmp_path):
    daemon, folder = serve("--instrument", bench), tmp_path / "watched"
    folder.mkdir()
    command = "bridge", "folder", folder, "--instrument", bench, "--daemon", daemon.address, "--settle", 0.1
    bridge, log = launch(*command)
    with (folder / "rock.csv").open("w") as slow:
        slow.writelines(table()[:4])
        slow.flush()
        time.sleep(0.2)
        (folder / "notes.txt").write_text("no spectrum")
        until(lambda: "notes.txt" in log.read_text())
        assert not daemon.results()
        slow.writelines(table()[4:])
    until(lambda: '"sent"' in log.read_text())
    assert numbers(daemon.results()) == expected

    for forget in (False, True):
        bridge.send_signal(signal.SIGKILL)
        if forget:
            (folder / ".shotline-sent").unlink()
        bridge, log = launch(*command)
        (folder / f"{forget}.csv").write_text("".join(table()))
        until(lambda forget=forget, log=log: f"{forget}.csv" in log.read_text())
        assert ("rock.csv" in log.read_text()) == forget
    with (folder / "rock.csv").open("a") as grown:
        grown.write(table([*SHOTS, bench_frame(9)])[-1])
    until(lambda: len(daemon.results("burst")) == 4)
    bursts = [(burst["target"], burst["shots"], burst["flags"]) for burst in daemon.results("burst")]
    assert bursts == [("rock", 4, []), ("False", 4, []), ("True", 4, []), ("rock", 5, [])]


@pytest.mark.long
def test_the_spectrometers_of_a_burst_wait_for_each_other(serve, launch, measured, tmp_path):
    files, folder, description = (
        sorted(measured.glob("jsc/TestBasalt*")),
        tmp_path / "in",
        tmp_path / "i.toml",
    )
    folder.mkdir()
    run("instrument", "init", *files, "--out", description)
    daemon = serve("--instrument", description)
    options = "--instrument", description, "--daemon", daemon.address, "--settle", 0
    _, log = launch("bridge", "folder", folder, *options)
    for count, file in enumerate(files, 1):
        (folder / file.name).symlink_to(file)
        until(lambda count=count: log.read_text().count('sent"') + log.read_text().count("not sent") > count)
    (burst,) = daemon.results("burst")
    assert (burst["target"], burst["shots"]) == ("TestBasalt_01", 10)
