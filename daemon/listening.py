"""The daemon's two sockets, and the rule on who may reach them."""

import ipaddress
import socket as system

import zmq

from shotline.daemon.link import Socket
from shotline.daemon.protocol import MAX_MESSAGE_BYTES, WINDOW, split_address
from shotline.instruments.errors import InputError

IP = ipaddress.IPv4Address | ipaddress.IPv6Address


def allowed(address: str, open_to_anyone: bool) -> tuple[IP, int]:
    """The address to listen on, if it is loopback or the operator has asked for it to be open."""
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
    return ip, port


def bind(socket: Socket, ip: IP, port: int | str) -> None:
    socket.ipv6 = ip.version == 6
    address = f"[{ip}]:{port}" if ip.version == 6 else f"{ip}:{port}"
    try:
        socket.bind(f"tcp://{address}")
    except zmq.ZMQError as error:
        raise InputError(f"cannot listen on {address}: {zmq.strerror(error.errno or 0)}") from None


def listen(context: zmq.Context[Socket], address: str, open_to_anyone: bool) -> tuple[Socket, Socket]:
    """The ROUTER at `address`, and the PUB on a free port of the same host."""
    ip, port = allowed(address, open_to_anyone)
    router, feed = context.socket(zmq.ROUTER), context.socket(zmq.PUB)
    router.maxmsgsize, router.rcvhwm, router.sndhwm = MAX_MESSAGE_BYTES, WINDOW, 64
    feed.maxmsgsize = 1024  # all that a subscriber sends is its subscription
    for socket, where in ((router, port), (feed, "*")):
        socket.linger = 500  # long enough for the last acks, and never hanging a stop
        bind(socket, ip, where)
    return router, feed


def port_of(socket: Socket) -> int:
    return int(socket.getsockopt_string(zmq.LAST_ENDPOINT).rpartition(":")[2])
