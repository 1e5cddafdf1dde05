"""Connecting to an address, listening on one, and the rule on where anything may listen."""

import ipaddress
import socket as system
import sys

import zmq

from shotline.daemon.network.keys import ClientKey
from shotline.daemon.protocol.wire import split_address
from shotline.errors import InputError

Socket = zmq.Socket[bytes]
IP = ipaddress.IPv4Address | ipaddress.IPv6Address


def allowed(address: str, open_to_anyone: bool, takes_keys: bool = False) -> tuple[IP, int]:
    """The address to listen on, if it is loopback or the operator has asked for it to be open."""
    host, port = split_address(address)
    try:
        ip = ipaddress.ip_address(host.strip("[]") if host.startswith("[") else system.gethostbyname(host))
    except (OSError, ValueError) as error:
        raise InputError(f"{address}: cannot find that host: {error}") from None
    if not ip.is_loopback and not open_to_anyone:
        remedy = "Give the daemon --keys" if takes_keys else "Keys do not cover this port. Use 127.0.0.1"
        raise InputError(
            f"{address} is not a loopback address, so anyone who can reach it could use it. "
            f"{remedy}, or if you mean that, add --open-to-anyone"
        )
    return ip, port


def bind(socket: Socket, ip: IP, port: int | str) -> None:
    socket.ipv6 = ip.version == 6
    address = _joined(ip, port)
    try:
        socket.bind(f"tcp://{address}")
    except zmq.ZMQError as error:
        raise InputError(f"cannot listen on {address}: {zmq.strerror(error.errno or 0)}") from None


def listening_socket(ip: IP, port: int, tcp: bool = True) -> system.socket:
    """A plain TCP socket that listens, or a UDP socket that is bound."""
    family = system.AF_INET6 if ip.version == 6 else system.AF_INET
    bound = system.socket(family, system.SOCK_STREAM if tcp else system.SOCK_DGRAM)
    try:
        if tcp and sys.platform != "win32":  # there it would let two programs share the port
            bound.setsockopt(system.SOL_SOCKET, system.SO_REUSEADDR, 1)
        bound.bind((str(ip), port))
        if tcp:
            bound.listen()
    except OSError as error:
        bound.close()
        raise InputError(f"cannot listen on {_joined(ip, port)}: {error.strerror}") from None
    return bound


def _joined(ip: IP, port: int | str) -> str:
    return f"[{ip}]:{port}" if ip.version == 6 else f"{ip}:{port}"


def connect(kind: int, host: str, port: int, key: ClientKey | None = None, again: bool = True) -> Socket:
    """With `again`, it connects anew whenever the connection is lost."""
    socket: Socket = zmq.Context.instance().socket(kind)
    socket.linger = 0
    socket.immediate = 1  # nothing piles up for a daemon that is not there
    if not again:
        socket.reconnect_ivl = -1
    socket.ipv6 = host.startswith("[")
    if key:
        socket.curve_serverkey, socket.curve_publickey, socket.curve_secretkey = key
    try:
        socket.connect(f"tcp://{host}:{port}")
    except zmq.ZMQError as error:
        socket.close()
        raise InputError(f"{host}:{port}: {error}") from None
    return socket
