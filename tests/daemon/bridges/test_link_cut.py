import contextlib
import json
import shutil
import subprocess
import sys
import time
import uuid

import pytest
from support.rig import COMMAND, PATIENCE_S, of_type, until

from shotline.daemon.journal.reader import Archive

ADDRESS = "192.0.2.1:5570"
SEND = """
import select, sys, numpy, shotline
with shotline.Sender(sys.argv[1]) as sender, sender.burst() as burst:
    burst.dark(numpy.full(200, 100))
    while not select.select([sys.stdin], [], [], 0.01)[0]:
        burst.shot(numpy.arange(200))
print(burst.shots)
"""
SOURCE = """
import socket, sys, time, zmq, msgpack
way, host, number = sys.argv[1], sys.argv[2], int(sys.argv[3])
if way == "tcp":
    source = socket.create_connection((host, 5571))
else:
    source = zmq.Context().socket(zmq.XPUB if way == "sub" else zmq.PUSH)
    (source.bind if way == "sub" else source.connect)(f"tcp://{host}:5571")
    if way == "sub":
        source.recv()
    source.send(msgpack.packb({"type": "stop", "burst": number, "shots": 0}))
print(flush=True)
time.sleep(600)
"""


def ip(command):
    subprocess.run(["ip", *command.split()], check=True)


@pytest.fixture
def hosts(require):
    """The names of two network namespaces, joined by a link that both call `wire`, and to nothing else."""
    require(shutil.which("ip"), "iproute2")
    names = [f"shotline-{uuid.uuid4().hex[:8]}" for _ in range(2)]
    with contextlib.ExitStack() as stack:
        for name in names:
            made = subprocess.run(["ip", "netns", "add", name])
            require(made.returncode == 0, "the right to make network namespaces")
            stack.callback(ip, f"netns delete {name}")
        ip(f"-n {names[0]} link add wire type veth peer name wire netns {names[1]}")
        for number, name in enumerate(names, 1):
            ip(f"-n {name} address add 192.0.2.{number}/24 dev wire")
            ip(f"-n {name} link set wire up")
        yield names


@contextlib.contextmanager
def running(host, *command, **options):
    with subprocess.Popen(["ip", "netns", "exec", host, *map(str, command)], **options) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.slow
@pytest.mark.parametrize("way", ["sub", "pull", "tcp"])
def test_a_bridge_notices_a_source_that_lost_power_and_hears_it_again(hosts, bench, tmp_path, way):
    here, there = hosts
    data, log, host = tmp_path / "data", tmp_path / "log", "192.0.2.2" if way == "sub" else "192.0.2.1"
    ip(f"-n {here} link set lo up")

    def bursts():
        with Archive(data) as archive:
            return len(of_type(archive.results(), "burst"))

    with contextlib.ExitStack() as stack:
        file = stack.enter_context(log.open("w"))

        def start(*command, **options):
            return stack.enter_context(running(*command, stderr=file, **options))

        def power_on(number):
            source = start(there, sys.executable, "-c", SOURCE, way, host, number, stdout=subprocess.PIPE)
            until(lambda: way == "tcp" or bursts() == number)
            source.stdout.readline()
            return source

        start(here, *COMMAND, "serve", "--instrument", bench, "--data", data)
        until(lambda: '"ready"' in log.read_text())
        bridge = "ccsds" if way == "tcp" else "plain", f"--{way}", f"{host}:5571", "--open-to-anyone"
        start(here, *COMMAND, "bridge", *bridge)
        until(lambda: log.read_text().count('"ready"') == 2 or "listening on" in log.read_text())
        source = power_on(1)

        ip(f"-n {there} address flush dev wire")  # so its last words go nowhere
        source.kill()
        until(lambda: "source lost" in log.read_text())
        ip(f"-n {there} address add 192.0.2.2/24 dev wire")
        power_on(2)
        until(lambda: log.read_text().count("source connected") == 2)


@pytest.mark.slow
def test_the_stream_resumes_with_no_loss_after_ten_seconds_without_a_link(hosts, bench, tmp_path):
    server, client = hosts
    data, log, feed = tmp_path / "data", tmp_path / "daemon.log", tmp_path / "feed.jsonl"

    def journal():
        with Archive(data) as archive:
            return list(archive.results())

    def heard():
        return [json.loads(line) for line in feed.read_text().split("\n")[:-1]]

    with contextlib.ExitStack() as stack:

        def start(*command, **options):
            return stack.enter_context(running(*command, **options))

        serve = "serve", "--instrument", bench, "--data", data, "--listen", ADDRESS, "--open-to-anyone"
        start(server, *COMMAND, *serve, stderr=stack.enter_context(log.open("w")))
        until(lambda: '"ready"' in log.read_text())
        watch = "watch", "--daemon", ADDRESS, "--json"
        start(client, *COMMAND, *watch, stdout=stack.enter_context(feed.open("w")))
        sender = start(
            client, sys.executable, "-c", SEND, ADDRESS, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        until(lambda: len(heard()) > 100)

        ip(f"-n {server} link set wire down")
        cut_at = time.time()
        time.sleep(10)
        mended_at, before = time.time(), journal()
        ip(f"-n {server} link set wire up")

        until(lambda: heard()[-1]["time"] > mended_at)
        shots = int(sender.communicate(timeout=PATIENCE_S)[0])
        results = journal()
        until(lambda: len(heard()) >= len(results))

    assert before[-1]["time"] < cut_at, "the link was not cut"
    assert sum(cut_at < result["time"] < mended_at for result in results) > 100
    assert [result["shot"] for result in of_type(results, "shot")] == list(range(1, shots + 1))
    assert [result["type"] for result in results] == ["dark", *["shot"] * shots, "burst"]
    assert heard() == results
