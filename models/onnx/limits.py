"""What a network may use, and the messages between its process and ours."""

import socket

from shotline.errors import needs_extra

SHOT_CPU_S = 0.5
"""Processor time, so that a busy machine fails no shot."""
LOAD_CPU_S, LOAD_CPU_S_PER_MB = 5.0, 0.5
WALL_PER_CPU = 20
"""A process that is stuck without using the processor is given up after so many times its limit."""
MEMORY_BYTES, MEMORY_PER_FILE_BYTE = 2**30, 16
NEEDS_EXTRA = needs_extra("an ONNX model", "onnxruntime and onnx", "onnx")


def load_cpu_s(content: bytes) -> float:
    return LOAD_CPU_S + LOAD_CPU_S_PER_MB * len(content) / 1e6


def send(link: socket.socket, message: bytes | memoryview) -> None:
    link.sendall(b"".join([len(message).to_bytes(4), message]))


def receive(link: socket.socket) -> bytearray:
    """Raises EOFError once the other process has ended."""
    return _exactly(link, int.from_bytes(_exactly(link, 4)))


def _exactly(link: socket.socket, size: int) -> bytearray:
    missing = memoryview(message := bytearray(size))
    while missing:
        missing = missing[receive_some(link, missing) :]
    return message


def receive_some(link: socket.socket, room: memoryview) -> int:
    """Fill the start of `room`, and give how many bytes came."""
    if not (count := link.recv_into(room)):
        raise EOFError
    return count
