"""No message, no stored state and no shortage ends the daemon."""

import os
import signal
import socket
import sqlite3
import subprocess
from contextlib import ExitStack, closing

import psutil
import pytest
import zmq
from support.rig import BENCH_DARK, COMMAND, PATIENCE_S, Daemon, Wire, bench_frame, shoot, until

import shotline
from shotline import Sender
from shotline.daemon.client.requests import Link
from shotline.daemon.network.addresses import connect
from shotline.daemon.network.keys import add_client, read_client_key
from shotline.daemon.protocol.wire import MAX_MESSAGE_BYTES, pack, split_address, unpack
from shotline.daemon.server import unreadable


def tamper(daemon, *statements):
    with closing(sqlite3.connect(daemon.data / "journal.sqlite")) as db, db:
        for statement in statements:
            db.execute(statement)


def alarms(daemon):
    return {alarm["name"]: alarm["message"] for alarm in daemon.status()["alarms"]}


def test_counts_past_64_bits_do_not_break_status(serve, bench):
    wire = Wire((daemon := serve("--instrument", bench)).address)
    for seq in range(1, 9):
        wire.send(seq, "start", level="raw", lost_bursts=2**62 - 1)
    assert daemon.status()["missing"] == 2**53


@pytest.mark.long
@pytest.mark.parametrize("junk", ["'{'", "'[1, [2]]'", '\'{"missing": 36893488147419103224, "over": 7}\''])
def test_no_stored_state_keeps_it_from_starting_and_serving(serve, bench, junk):
    daemon = serve("--instrument", bench, "--burst-timeout", 0.2)
    with Sender(daemon.address, "earlier") as sender:
        sender.burst().dark(BENCH_DARK)
    shoot(daemon)
    until(lambda: len(daemon.results("burst")) == 2)
    daemon.stop()
    tamper(
        daemon,
        "INSERT OR IGNORE INTO state VALUES ('alarms', ''), ('spectra_deleted_to', '')",
        f"UPDATE state SET value = {junk}",
        "UPDATE snapshots SET state = x'c1'",
        "UPDATE streams SET open = 1 WHERE start_seq",
        "INSERT INTO jobs VALUES (1, 1, x'c1', 'gone', 4, NULL, x'00')",
    )
    shoot(daemon.start())
    assert daemon.results("burst")[-1]["composition"]
    assert until(lambda: daemon.results("posterior"))[0]["flags"] == ["failed"]


def test_a_question_that_fails_gets_an_error(serve, bench):
    shoot(daemon := serve("--instrument", bench))
    tamper(daemon, "DROP TABLE assets")
    with Link(daemon.address) as link, pytest.raises(shotline.InputError, match="no such table"):
        link.ask("instrument", PATIENCE_S, digest="any")
    shoot(daemon)


@pytest.mark.long
def test_a_locked_journal_is_not_blamed_on_the_disk(serve, bench):
    daemon = serve("--instrument", bench)
    with Sender(daemon.address) as sender, closing(sqlite3.connect(daemon.data / "journal.sqlite")) as other:
        other.execute("BEGIN IMMEDIATE")
        sender.burst().stop()
        assert until(lambda: alarms(daemon)).keys() == {"journal_fault"}
        assert "another program has locked" in alarms(daemon)["journal_fault"]
        other.rollback()
    until(lambda: not alarms(daemon))
    assert len(daemon.results("burst")) == 1


@pytest.mark.long
@pytest.mark.parametrize("limit", ["-Sn 256", "-n 256"])
def test_more_connections_than_file_descriptors_stop_nothing(tmp_path, limit):
    add_client(tmp_path / "keys", "all", ["send", "read"], key := tmp_path / "all.key")
    daemon = Daemon(tmp_path)
    serving = "serve", "--instrument", "marscode", "--data", daemon.data, "--listen", daemon.address
    command = [
        "sh",
        "-c",
        f'ulimit {limit}; exec "$@"',
        "sh",
        *COMMAND,
        *serving,
        "--keys",
        tmp_path / "keys",
    ]
    with ExitStack() as stack:
        process = subprocess.Popen(command, stderr=stack.enter_context(daemon.log.open("w")))
        stack.callback(process.wait)
        stack.callback(process.kill)
        link = stack.enter_context(Link(daemon.address, key))
        sender = stack.enter_context(Sender(daemon.address, key=key))
        (worker,) = until(lambda: link.ask("status", PATIENCE_S)["workers"])
        sender.burst().stop()
        sender.flush()
        with ExitStack() as crowd:
            for _ in range(300):
                crowd.enter_context(socket.create_connection(split_address(daemon.address)))
            until(lambda: psutil.Process(process.pid).num_fds() >= 256)
            os.kill(worker, signal.SIGKILL)
            since_s = link.ask("status", PATIENCE_S)["uptime_s"]
            until(lambda: link.ask("status", PATIENCE_S)["uptime_s"] > since_s + 1.5)
            sender.burst().stop()
            sender.flush()
        assert until(lambda: link.ask("status", PATIENCE_S)["workers"]) != [worker]
    assert "Traceback" not in daemon.log.read_text()


def test_an_unreadable_message_is_journalled_once_however_often_it_comes(serve, bench):
    wire = Wire((daemon := serve("--instrument", bench)).address)
    for _ in range(50):
        assert "version 2" in wire.raw(pack({"v": 2}))["reason"]
    assert daemon.status()["unreadable"] == 50  # unlike an error, this answer waits for the commit
    assert len(daemon.results("rejected")) == 1
    assert "version 2" in until(lambda: alarms(daemon))["rejected_frames"]


def test_unreadable_messages_that_all_differ_are_journalled_at_a_bounded_rate(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(unreadable.time, "monotonic", lambda: clock[0])
    chooser, recorded = unreadable.Unreadable(), 0
    for clock[0] in range(86_400):
        recorded += chooser.is_worth_recording(b"%d" % clock[0])
    assert recorded == pytest.approx(1000 + 1440, abs=2)


def test_a_stall_of_the_daemon_does_not_time_out_a_healthy_sender(serve, bench):
    daemon = serve("--instrument", bench, "--burst-timeout", 1)
    with Sender(daemon.address) as sender, sender.burst(level="dark-subtracted") as burst:
        burst.shot(bench_frame())
        sender.flush()
        daemon.process.send_signal(signal.SIGSTOP)
        with pytest.raises(shotline.DaemonError):
            shotline.status(daemon.address, 1.2)
        daemon.process.send_signal(signal.SIGCONT)
        daemon.status()
        daemon.status()
    assert [burst["flags"] for burst in daemon.results("burst")] == [[]]


def test_a_message_of_the_largest_size_passes_under_curve(launch, bench, tmp_path):
    add_client(tmp_path / "keys", "rover", ["send"], tmp_path / "rover.key")
    address = Daemon(tmp_path).address
    launch(
        "serve",
        "--instrument",
        bench,
        "--data",
        tmp_path / "d",
        "--listen",
        address,
        "--keys",
        tmp_path / "keys",
    )
    fields = {"v": 1, "source": "s", "stream": "1", "seq": 1, "type": "shot", "data": bytes(2**20)}
    fields["data"] += bytes(MAX_MESSAGE_BYTES - len(pack(fields)))
    with connect(zmq.DEALER, *split_address(address), read_client_key(tmp_path / "rover.key")) as client:
        client.send(pack(fields))
        assert client.poll(10_000) and unpack(client.recv())["seq"] == 1


@pytest.mark.long
def test_with_a_backlog_the_newest_burst_is_sampled_first_and_all_are_finished(serve):
    daemon = serve("--instrument", "marscode")
    recording = next(shotline.simulate(shotline.load_scenario("olivine"), 1)).recording
    (worker,) = until(lambda: daemon.status()["workers"])
    os.kill(worker, signal.SIGSTOP)
    with Sender(daemon.address) as sender:
        for number in range(16):
            with sender.burst(str(number)) as burst:
                burst.dark(recording.darks[0][1])
                burst.shot(recording.shots[-1])
    os.kill(worker, signal.SIGCONT)
    until(lambda: daemon.status()["posteriors"] == 16)
    order = [int(each["target"]) for each in daemon.results("posterior")]
    assert 15 in order[:2], "only the job that the stopped worker held may come before it"
    assert sorted(order) == list(range(16))
