"""Prometheus metrics, health and readiness. A thread serves them from what the loop last reported."""

import socket
import time
from collections.abc import Iterable, Iterator
from threading import Thread
from wsgiref.simple_server import WSGIRequestHandler
from wsgiref.types import StartResponse, WSGIEnvironment

from prometheus_client import CollectorRegistry, Histogram, Metric, ProcessCollector, make_wsgi_app
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.exposition import ThreadingWSGIServer
from prometheus_client.registry import Collector

from shotline.daemon.network.addresses import allowed, listening_socket
from shotline.daemon.protocol.wire import Fields

STALLED_S = 30.0
COUNTED = {
    "shot": "shots",
    "dark": "darks",
    "burst": "bursts",
    "posterior": "posteriors",
    "rejected": "rejected",
}


class _Quiet(WSGIRequestHandler):
    timeout = 10

    def log_message(self, *_: object) -> None:
        pass


class _Server(ThreadingWSGIServer):
    def __init__(self, listener: socket.socket) -> None:
        super().__init__(listener.getsockname(), _Quiet, bind_and_activate=False)
        self.socket.close()
        self.socket = listener
        self.server_name, self.server_port = listener.getsockname()[:2]
        self.setup_environ()


class Metrics(Collector):
    def __init__(self, address: str, open_to_anyone: bool) -> None:
        ip, port = allowed(address, open_to_anyone)
        registry = CollectorRegistry()
        self._status: Fields = {}
        self._ready, self._updated_at = False, time.monotonic()
        self.latency = Histogram(
            "shotline_batch_seconds",
            "From taking a batch of frames off the socket to publishing its results",
            buckets=[1e-4 * 2**n for n in range(16)],
            registry=registry,
        )
        ProcessCollector(registry=registry)
        registry.register(self)
        self._page = make_wsgi_app(registry)
        self._server = _Server(listening_socket(ip, port))
        self._server.set_app(self._answer)
        Thread(target=self._server.serve_forever, daemon=True).start()

    def update(self, status: Fields, ready: bool) -> None:
        self._status, self._ready, self._updated_at = status, ready, time.monotonic()

    def collect(self) -> Iterator[Metric]:
        if not (status := self._status):
            return
        results = CounterMetricFamily("shotline_results", "Results in the journal", labels=["type"])
        for kind, key in COUNTED.items():
            results.add_metric([kind], status[key])
        yield results
        yield CounterMetricFamily("shotline_missing_frames", "Frames that never came", status["missing"])
        yield GaugeMetricFamily("shotline_backlog", "Posteriors that wait", status["backlog"])
        yield GaugeMetricFamily(
            "shotline_open_bursts", "Bursts that have not stopped", len(status["open_bursts"])
        )
        yield GaugeMetricFamily("shotline_disk_free_bytes", "Room for the journal", status["free_mb"] * 1e6)
        yield GaugeMetricFamily(
            "shotline_loop_age_seconds", "Since the loop reported", time.monotonic() - self._updated_at
        )
        alarms = GaugeMetricFamily(
            "shotline_alarm", "1 while an alarm is raised", labels=["name", "source", "target"]
        )
        for alarm in status["alarms"]:
            alarms.add_metric([alarm["name"], alarm["source"] or "", alarm["target"] or ""], 1)
        yield alarms

    def _answer(self, request: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        if request["PATH_INFO"] == "/metrics":
            body: Iterable[bytes] = self._page(request, respond)
            return body
        turning = time.monotonic() - self._updated_at < STALLED_S
        well = {"/healthz": turning, "/readyz": turning and self._ready}.get(request["PATH_INFO"])
        status = {True: "200 OK", False: "503 Service Unavailable", None: "404 Not Found"}[well]
        respond(status, [("Content-Type", "text/plain")])
        return [status.encode()]

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()
