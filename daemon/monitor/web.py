"""The page's server: read-only, on loopback, and deaf to requests meant for another host."""

import mimetypes
import re
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Event, Thread

import structlog
import uvicorn
from pydantic_core import to_json
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from shotline.daemon.monitor.downloads import Download, results_csv, spectrum_csv
from shotline.daemon.monitor.follower import Follower
from shotline.daemon.monitor.listing import page_of_bursts
from shotline.daemon.monitor.log import burst_losses, log_page
from shotline.daemon.monitor.plot_routes import plot_routes
from shotline.daemon.monitor.queries import Queries
from shotline.daemon.network.addresses import allowed, listening_socket
from shotline.daemon.protocol.wire import split_address
from shotline.errors import DaemonError, InputError
from shotline.flags import Flag

FLAGS = {flag: {"meaning": flag.meaning, "advice": flag.advice, "withholds": flag.withholds} for flag in Flag}
LOOPBACK_NAMES = {"localhost", "127.0.0.1", "[::1]"}
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


def monitor(daemon: str, listen: str) -> None:
    """Serve the page until SIGTERM or Ctrl-C. Call it from the main thread."""
    follower, stop = Follower(daemon), Event()
    app = application(follower, Queries(daemon), LOOPBACK_NAMES | {split_address(listen)[0].lower()})
    config = uvicorn.Config(app, log_level="error", lifespan="off", ws="none", timeout_graceful_shutdown=3)
    with _listener(listen) as listener, suppress(KeyboardInterrupt):
        Thread(target=follower.run, args=(stop,), daemon=True).start()
        structlog.get_logger().info("ready", page=f"http://{listen}/", daemon=daemon)
        try:
            uvicorn.Server(config).run([listener])
        finally:
            stop.set()


def _listener(listen: str) -> socket.socket:
    ip, port = allowed(listen, open_to_anyone=True)
    if not ip.is_loopback:
        raise InputError(
            f"--listen {listen}: expected a loopback address, because the page has no login. "
            "From another machine, use an SSH tunnel or run a monitor there"
        )
    return listening_socket(ip, port)


def application(follower: Follower, queries: Queries, hosts: set[str]) -> Starlette:
    async def guard(request: Request, call_next: RequestResponseEndpoint) -> Response:
        # Another site can point its own name at 127.0.0.1. Any port passes, for the sake of tunnels.
        if re.sub(r":\d+$", "", request.headers.get("host", "").lower()) not in hosts:
            return PlainTextResponse("Found a foreign Host header, expected localhost", 400, HEADERS)
        response = await call_next(request)
        response.headers.update(HEADERS)
        return response

    # Windows' registry may call these plain text, which a browser refuses under `nosniff`.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    daemon = queries.address
    return Starlette(
        routes=[
            _json_route("/api/state", lambda _: follower.snapshot()),
            _json_route("/api/spectrum", lambda _: queries.latest()),
            _json_route("/api/burst/{seq:int}", lambda request: queries.burst(_seq(request))),
            _json_route("/api/flags", lambda _: FLAGS),
            _json_route("/api/log", lambda request: log_page(daemon, request)),
            _json_route("/api/losses/{seq:int}", lambda request: burst_losses(daemon, _seq(request))),
            _json_route("/api/bursts", lambda request: page_of_bursts(daemon, request.query_params)),
            _csv_route("/api/burst/{seq:int}/results.csv", partial(results_csv, daemon)),
            _csv_route("/api/burst/{seq:int}/spectrum.csv", partial(spectrum_csv, daemon)),
            *(_json_route(path, answer) for path, answer in plot_routes(daemon).items()),
            Mount("/", StaticFiles(directory=Path(__file__).parent / "data", html=True)),
        ],
        middleware=[Middleware(BaseHTTPMiddleware, dispatch=guard)],
        exception_handlers={
            InputError: lambda _, error: PlainTextResponse(str(error), 404),
            DaemonError: lambda _, error: PlainTextResponse(str(error), 503),
        },
    )


def _seq(request: Request) -> int:
    return min(int(request.path_params["seq"]), 2**62 - 1)


def _csv_route(path: str, download_of: Callable[[int], Download]) -> Route:
    def endpoint(request: Request) -> Response:
        download = download_of(_seq(request))
        disposition = f'attachment; filename="{download.name}"'
        return Response(download.text, headers={"Content-Disposition": disposition}, media_type="text/csv")

    return Route(path, endpoint)


def _json_route(path: str, answer: Callable[[Request], object]) -> Route:
    def endpoint(request: Request) -> Response:
        return Response(to_json(answer(request), inf_nan_mode="null"), media_type="application/json")

    return Route(path, endpoint)
