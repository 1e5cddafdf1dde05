"""The daemon's edge: bytes from anyone in, checked and typed messages out."""

from typing import Annotated, Any, Literal

import msgpack
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from shotline.daemon.protocol.results import EventType
from shotline.daemon.protocol.wire import MAX_NAME, MAX_TIME, VERSION, Fields
from shotline.errors import InputError
from shotline.instruments.recording import Level
from shotline.instruments.take import Kind
from shotline.settings import explain

MAX_CONTAINERS = 8
MAX_ENTRIES = 256

Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
Seq = Annotated[int, Field(ge=0, lt=2**62)]
StreamKey = tuple[str, str]


class Checked(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", allow_inf_nan=False)

    v: int = VERSION


class Envelope(Checked):
    """What places a message in its stream. A stream is one run of a sender, numbered from 1."""

    source: Name
    stream: Name
    seq: Seq

    @property
    def key(self) -> StreamKey:
        return self.source, self.stream


class InBurst(Envelope):
    """A time that is `dated` was not read from the sender's clock, so a step to it is no clock jump.

    `meta` is checked apart, so that bad housekeeping costs no frame.
    """

    burst: Name
    time: float = Field(ge=0, lt=MAX_TIME)
    dated: bool = False


class Start(InBurst):
    type: Literal["start"]
    level: Level
    target: str = Field("", max_length=MAX_NAME)
    kind: Kind = "sample"
    known: dict[Name, float] = {}
    simulated: bool = False
    lost_bursts: Seq = 0
    meta: Any = None


class Frame(InBurst):
    type: Literal["shot", "dark"]
    number: int = Field(ge=1, lt=2**62)
    dtype: Literal["u1", "u2", "u4", "i2", "i4", "f4", "f8"]
    data: bytes
    crc: int | None = Field(None, ge=0, lt=2**32)
    saturated: bytes | None = None
    meta: Any = None


class Stop(InBurst):
    """After one that is `resumable`, more frames of the burst may follow. `note` is the sender's own."""

    type: Literal["stop"]
    shots: Seq
    darks: Seq = 0
    aborted: bool = False
    resumable: bool = False
    note: str = Field("", max_length=MAX_NAME)


class Skip(Envelope):
    """The sender no longer has the messages up to `seq`."""

    type: Literal["skip"]


class Faulty(Envelope):
    """A sound envelope with bad contents. It is recorded and passed, or it would be resent for ever."""

    reason: str


class Swap(Checked):
    """An instrument's description as JSON, and model files. What is None stays as it is.

    A daemon with no keys asks for a `proof` that the sender can read its control secret.
    """

    type: Literal["swap"]
    request: str = Field("", max_length=MAX_NAME)
    instrument: bytes | None = None
    models: list[bytes] | None = Field(None, max_length=16)
    back: bool = False
    proof: bytes = b""


class Question(Checked):
    type: Literal[
        "hello",
        "status",
        "history",
        "job",
        "bursts",
        "search",
        "manifest",
        "burst",
        "latest",
        "instrument",
        "position",
        "run",
        "events",
        "losses",
    ]
    request: str = Field("", max_length=MAX_NAME)
    since: Seq = 0
    seq: Seq = 2**62 - 1
    digest: str = Field("", max_length=MAX_NAME)
    source: str = Field("", max_length=MAX_NAME)
    stream: str = Field("", max_length=MAX_NAME)
    streams: list[Name] = Field([], max_length=256)
    run: str = Field("", max_length=MAX_NAME)
    text: str = Field("", max_length=MAX_NAME)
    field: Literal["any", "target", "source", "flag"] = "any"
    newer: bool = False
    kind: EventType | None = None
    burst: Seq | None = None


Message = Start | Frame | Stop | Skip | Faulty
Arrival = tuple[Message, bytes]
"""A message, decoded and as it came."""

_ADAPTER: TypeAdapter[Start | Frame | Stop | Skip | Question | Swap] = TypeAdapter(
    Annotated[Start | Frame | Stop | Skip | Question | Swap, Field(discriminator="type")]
)


def decode(packed: bytes) -> Message | Question | Swap:
    """Raises `InputError` only for bytes that belong to no stream."""
    return check(unpack_checked(packed))


def unpack_checked(packed: bytes) -> Fields:
    """A map from a stranger's bytes, within the limits of size and nesting."""
    containers = 0

    def counted(container: Any) -> Any:
        nonlocal containers
        containers += 1
        if containers > MAX_CONTAINERS:
            raise ValueError(f"more than {MAX_CONTAINERS} maps and arrays")
        return container

    def mapping(pairs: Any) -> Any:
        fields = dict(pairs)
        if len(fields) != len(pairs):
            raise ValueError("a key is repeated")
        return counted(fields)

    try:
        fields = msgpack.unpackb(
            packed, object_pairs_hook=mapping, list_hook=counted, max_map_len=MAX_ENTRIES, max_array_len=2**16
        )
    except (ValueError, TypeError, OverflowError, MemoryError) as error:  # nested arrays may claim 512 MB
        raise InputError(f"not a msgpack message: {str(error) or type(error).__name__:.200}") from None
    if not isinstance(fields, dict):
        raise InputError(f"expected a msgpack map, found {type(fields).__name__}")
    return fields


def check(fields: Fields) -> Message | Question | Swap:
    if fields.get("v") != VERSION:
        raise InputError(f"v: protocol version {fields.get('v')!r:.20}, expected {VERSION}")
    try:
        return _ADAPTER.validate_python(fields)
    except ValidationError as error:
        reason = explain(error)
    try:
        return Faulty.model_validate(
            {key: fields.get(key) for key in ("source", "stream", "seq")} | {"reason": reason}
        )
    except ValidationError:
        raise InputError(reason) from None
