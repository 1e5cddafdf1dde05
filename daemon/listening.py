"""The daemon's two sockets, and the rule on who may reach them."""

import ipaddress
import socket as system

import zmq

from shotline.daemon.link import Socket
from shotline.daemon.protocol import MAX_MESSAGE_BYTES, WINDOW, split_address
from shotline.instruments.errors import InputError


def listen(context: zmq.Context[Socket], address: str, open_to_anyone: bool) -> tuple[Socket, Socket]:
    """The ROUTER at `address`, and the PUB on a free port of the same host."""
    host, port = split_address(address)
    try:
        ip = ipaddress.ip_address(host.strip("[]") if host.startswith("[") else system.gethostbyname(host))
    except (OSError, ValueError) as error:
        raise InputError(f"{address}: cannot find that host: {error}") from None
    if not ip.is_loopback and not open_to_anyone:
        raise InputError(
            f"{address} is not a loopback address, so anyone who can reach it could send frames and read "
            "results. If you mean that, add --open-to-anyone"
        )
    router, feed = context.socket(zmq.ROUTER), context.socket(zmq.PUB)
    router.maxmsgsize, router.rcvhwm, router.sndhwm = MAX_MESSAGE_BYTES, WINDOW, 64
    feed.maxmsgsize = 1024  # all that a subscriber sends is its subscription
    for socket, where in ((router, port), (feed, "*")):
        socket.linger = 500  # long enough for the last acks, and never hanging a stop
        socket.ipv6 = ip.version == 6
        try:
            socket.bind(f"tcp://[{ip}]:{where}" if ip.version == 6 else f"tcp://{ip}:{where}")
        except zmq.ZMQError as error:
            raise InputError(f"cannot listen on {address}: {zmq.strerror(error.errno or 0)}") from None
    return router, feed


def port_of(socket: Socket) -> int:
    return int(socket.getsockopt_string(zmq.LAST_ENDPOINT).rpartition(":")[2])
