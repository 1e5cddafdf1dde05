"""What a space packet says, by an XTCE definition, in the bridge's own words."""

import importlib.util
import posixpath
import re
from functools import lru_cache
from typing import TYPE_CHECKING

from shotline.daemon.bridges.ccsds.dialect import NEEDED, ROLES, Dialect
from shotline.daemon.bridges.ccsds.systems import Systems, UnreadableError, short, system_of
from shotline.errors import InputError, needs_extra

if TYPE_CHECKING:
    from shotline.daemon.bridges.ccsds.decoder import Decoder

HOUSEKEEPING_SYSTEM = re.compile(r"hk|housekeeping", re.IGNORECASE)


class Definition:
    """The instrument's part of a mission's definition. A name counts only in the instrument's containers.

    Attributes:
        has: for each of our parameters that those containers hold, its paths.
        burst_bits: the width of `BURST`, at which a counter wraps.
    """

    def __init__(self, dialect: Dialect) -> None:
        if not importlib.util.find_spec("space_packet_parser"):
            raise InputError(needs_extra("reading CCSDS packets", "space-packet-parser", "ccsds"))
        from shotline.daemon.bridges.ccsds.decoder import Decoder
        from shotline.daemon.bridges.ccsds.layouts import MAX_LAYOUTS, Containers

        self.dialect = dialect
        systems = Systems(dialect.xtce)
        self._containers = Containers(systems)
        holding = {path: self._containers.parameters(path) for path in systems.index["container"]}
        frames = list(holding)
        for role in NEEDED:
            if not (frames := [path for path in frames if dialect.find(role, holding[path])]):
                raise self._lacks(role)
        own = [path for path in holding if dialect.find("BURST", holding[path])]
        self.frames_say_message = any(dialect.find("MESSAGE", holding[path]) for path in frames)
        marks = {dialect.find("MESSAGE", holding[path]) for path in frames} - {None}
        own = [path for path in own if path in frames or marks & {*holding[path]} or self.message_of(path)]
        own += [path for path in holding if dialect.find("DATA", holding[frames[0]]) in holding[path]]
        found = {role: {dialect.find(role, holding[path]) for path in own} - {None} for role in ROLES}
        self.has = {role: paths for role, paths in found.items() if paths}
        for role in ROLES:
            if dialect.names.get(role, "-") != "-" and role not in self.has:
                raise self._lacks(role)
        self._home = posixpath.commonpath([system_of(path) for path in frames])
        try:
            burst = systems.find("parameter", dialect.find("BURST", holding[frames[0]]))
            encoding = self._containers.encoding(systems.find("type", burst.get("parameterTypeRef")))
            self.burst_bits = encoding.bits(None) if encoding.kind == "Integer" else 64
        except UnreadableError:
            self.burst_bits = 64
        self._decoder = lru_cache(MAX_LAYOUTS)(lambda layout: Decoder(self, layout))

    def decoder(self, packet: bytes) -> "Decoder":
        """What reads this packet, and all that are laid out like it."""
        return self._decoder(self._containers.layout(packet))

    def message_of(self, container: str) -> str | None:
        """What a container's name says of it, for packets with no `MESSAGE`."""
        words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", short(container))]
        for message, usual in ("start", "begin"), ("stop", "end"), ("dark", "darks"):
            if self.dialect.names.get(message) == short(container) or message in words or usual in words:
                return message
        return None

    def at_home(self, container: str) -> bool:
        """Whether it is in the frames' system, in one below, or in one beside it for housekeeping."""
        system = system_of(container)
        beside = system_of(system) == system_of(self._home) and HOUSEKEEPING_SYSTEM.fullmatch(short(system))
        return bool(beside) or f"{system}/".startswith(f"{self._home}/")

    def _lacks(self, role: str) -> InputError:
        return InputError(
            f"{self.dialect.xtce}: no packet of the instrument has a parameter "
            f"{self.dialect.names.get(role, role)}. Say which one serves as {role}, with --name {role}=YOURS"
        )
