import socket
from contextlib import closing

import pytest
import zmq
from support.rig import BENCH_DARK, bench_frame, free_address, run, until

import shotline
from shotline.daemon.client.requests import Link
from shotline.daemon.network.addresses import connect
from shotline.daemon.network.keys import add_client, read_client_key
from shotline.daemon.protocol.wire import split_address, unpack
from shotline.daemon.server.options import Options
from shotline.daemon.server.sockets import Gate


@pytest.fixture
def keys(tmp_path):
    """It allows one client for each right. `unlisted` knows the daemon's key, and is not allowed."""
    for name in "send", "read", "control", "unlisted":
        add_client(tmp_path / "keys", name, [name if name != "unlisted" else "send"], tmp_path / name)
    (tmp_path / "keys/allowed/unlisted.toml").unlink()
    return tmp_path / "keys"


def send(address, key, timeout_s):
    with shotline.Sender(address, key=key, timeout_s=timeout_s) as sender, sender.burst() as burst:
        burst.dark(BENCH_DARK)
        burst.shot(bench_frame())


def test_each_key_has_its_own_right_and_no_other(launch, bench, keys, tmp_path, caplog):
    address, key = free_address(), lambda name: name and tmp_path / name
    _, log = launch(
        "serve", "--instrument", bench, "--data", tmp_path / "d", "--listen", address, "--keys", keys
    )
    send(address, key("send"), 60)
    for name, words in {
        "read": "lack the right to send",
        "unlisted": "is yours given",
        None: "is yours given",
    }.items():
        with pytest.raises(shotline.DaemonError, match=words):
            send(address, key(name), 0.7)
    assert caplog.text.count("refuses: you lack the right to send") == 1
    for name, question in ("send", "status"), ("control", "history"), ("read", "swap"), ("send", "swap"):
        with Link(address, key(name)) as link, pytest.raises(shotline.InputError, match="lack the right"):
            link.ask(question, 60)
    with Link(address, key("control")) as link:
        assert link.ask("swap", 60)["instrument"] == "bench"
    with shotline.Subscriber(address, key=key("read")) as results:
        assert [results.receive(60)["type"] for _ in range(3)] == ["dark", "shot", "burst"]
    status = shotline.status(address, key=key("read"))
    assert (status["seq"], "key refused" in log.read_text()) == (3, True)

    feeds = [
        connect(zmq.SUB, "127.0.0.1", status["publish_port"], read_client_key(key(n)))
        for n in ("read", "send", None)
    ]
    for feed in feeds:
        feed.subscribe(b"")
    for _ in range(2):
        feeds[0].recv()
    assert [feed.poll(0) for feed in feeds[1:]] == [0, 0]
    for feed in feeds:
        feed.close()
    (keys / "allowed/read.toml").unlink()
    until(lambda: run("--key", key("read"), "status", "--daemon", address, check=False).returncode)


@pytest.mark.parametrize("alive", [True, False])
def test_nobody_gets_in_once_the_authenticator_has_died(keys, tmp_path, alive):
    address = free_address()
    with closing(Gate(Options(listen=address, keys=keys))) as gate:
        if not alive:
            gate.authenticator.close()
        names = ["send", "read", "unlisted", None]
        clients = [
            connect(zmq.DEALER, *split_address(address), read_client_key(n and tmp_path / n)) for n in names
        ]
        heard = set()
        for _ in range(30):
            while alive and gate.authenticator.poll(0):
                gate.admit()
            for name, client in zip(names, clients, strict=True):
                if client.poll(10, zmq.POLLOUT):
                    client.send(str(name).encode())
            heard |= {packed for _, packed, _ in gate.waiting()}
        for client in clients:
            client.close()
    assert heard == ({b"send", b"read"} if alive else set())


def test_secrets_are_private_and_never_overwritten(tmp_path):
    command = "keys", tmp_path / "keys", "rover", "--may", "send", "--out", tmp_path / "rover.key"
    run(*command)
    assert {
        path.stat().st_mode & 0o777 for path in (tmp_path / "rover.key", tmp_path / "keys/daemon.secret")
    } == {0o600}
    assert "exists" in run(*command, check=False).stderr
    (tmp_path / "rover.key").chmod(0o644)
    with pytest.raises(shotline.InputError, match="others may read"):
        read_client_key(tmp_path / "rover.key")


def test_a_withdrawn_key_loses_its_live_feed_and_others_lose_nothing(launch, bench, keys, tmp_path):
    add_client(keys, "stays", ["read"], tmp_path / "stays")
    address = free_address()
    _, log = launch(
        "serve", "--instrument", bench, "--data", tmp_path / "d", "--listen", address, "--keys", keys
    )
    port = shotline.status(address, key=tmp_path / "read")["publish_port"]
    with (
        connect(zmq.SUB, "127.0.0.1", port, read_client_key(tmp_path / "read")) as withdrawn,
        shotline.Subscriber(address, key=tmp_path / "stays") as stays,
    ):
        withdrawn.subscribe(b"")
        withdrawn.recv()
        stays.receive(0.2)
        (keys / "allowed/read.toml").unlink()
        until(lambda: "key withdrawn" in log.read_text())
        send(address, tmp_path / "send", 60)
        assert [stays.receive(60)["type"] for _ in range(3)] == ["dark", "shot", "burst"]
        while withdrawn.poll(0):
            assert unpack(withdrawn.recv())["type"] == "heartbeat"
    with connect(zmq.SUB, "127.0.0.1", port, read_client_key(tmp_path / "stays")) as feed:
        feed.subscribe(b"")
        assert feed.poll(10_000), "the feed is back on its port"


def test_the_feeds_port_is_steady_and_can_be_set(tmp_path):
    def port_of(**options):
        with closing(Gate(Options(tmp_path, address, **options))) as gate:
            return gate.publish_port

    address, chosen = free_address(), split_address(free_address())[1]
    usual = port_of()
    assert port_of() == usual >= split_address(address)[1] + 1000
    assert port_of(feed_port=chosen) == chosen
    with socket.create_server(("127.0.0.1", usual)):
        assert port_of() > usual
        with pytest.raises(shotline.InputError, match="in use"):
            port_of(feed_port=usual)
