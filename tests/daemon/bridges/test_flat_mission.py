"""A mission in one system: an APID for each message, CDS times, and entries that come and go."""

import random
import struct

import numpy as np
import pytest
from support.rig import BENCH_DARK, bench_frame, numbers, run

from shotline.daemon.bridges.ccsds.bridge import PacketBridge, Splitter
from shotline.daemon.bridges.ccsds.dialect import Dialect
from shotline.daemon.bridges.ccsds.xtce import Definition
from shotline.daemon.client.sender import Sender

START, STOP, DARK, SHOT, HEALTH = range(10, 15)
DAY, DAY_UTC_S = 24106, 1_704_067_200  # 2024-01-01, from 1958 and from 1970
TYPES = """
<IntegerParameterType name="little"><IntegerDataEncoding sizeInBits="16" encoding="twosComplement"
    byteOrder="leastSignificantByteFirst"/></IntegerParameterType>
<FloatParameterType name="celsius"><UnitSet><Unit>degC</Unit></UnitSet>
  <IntegerDataEncoding sizeInBits="16" encoding="signed"><ContextCalibratorList><ContextCalibrator>
    <ContextMatch><Comparison parameterRef="MODE" value="1"/></ContextMatch>
    <Calibrator><PolynomialCalibrator><Term coefficient="0.25" exponent="1"/></PolynomialCalibrator>
    </Calibrator>
  </ContextCalibrator></ContextCalibratorList></IntegerDataEncoding></FloatParameterType>
<AbsoluteTimeParameterType name="unix"><Encoding><IntegerDataEncoding sizeInBits="32"/></Encoding>
  <ReferenceTime><Epoch>UNIX</Epoch></ReferenceTime></AbsoluteTimeParameterType>
<AbsoluteTimeParameterType name="elapsed"><Encoding><IntegerDataEncoding sizeInBits="32"/></Encoding>
  <ReferenceTime><Epoch>LAUNCH</Epoch></ReferenceTime></AbsoluteTimeParameterType>
<StringParameterType name="text"><StringDataEncoding><SizeInBits><Fixed><FixedValue>32</FixedValue></Fixed>
  </SizeInBits></StringDataEncoding></StringParameterType>
<BinaryParameterType name="bytes"><BinaryDataEncoding><SizeInBits><DynamicValue>
  <ParameterInstanceRef parameterRef="SIZE"/><LinearAdjustment slope="8"/>
</DynamicValue></SizeInBits></BinaryDataEncoding></BinaryParameterType>
""" + "".join(
    f'<IntegerParameterType name="{bits}"><IntegerDataEncoding sizeInBits="{bits}"/></IntegerParameterType>'
    for bits in (5, 8, 11, 16, 32)
)
ENTRY_RULES = {
    "GAIN": '<IncludeCondition><Comparison parameterRef="HAS_GAIN" value="1"/></IncludeCondition>',
    "HEAT": '<RepeatEntry><Count><DynamicValue><ParameterInstanceRef parameterRef="HEATERS"/>'
    "</DynamicValue></Count></RepeatEntry>",
}


def definition(header, containers):
    """Fields are given as `NAME:type`, and containers as their APID and fields by their names."""
    parameters = {}

    def entries(fields):
        parameters.update(own := dict(each.split(":") for each in fields.split()))
        refs = (
            f'<ParameterRefEntry parameterRef="{n}">{ENTRY_RULES.get(n, "")}</ParameterRefEntry>' for n in own
        )
        return f"<EntryList>{''.join(refs)}</EntryList>"

    primary = "ID:5 APID:11 SEQUENCE:16 LENGTH:16 "
    xml = f'<SequenceContainer name="Header" abstract="true">{entries(primary + header)}</SequenceContainer>'
    for name, (apid, fields) in containers.items():
        xml += f"""<SequenceContainer name="{name}Body" abstract="true">{entries(fields)}</SequenceContainer>
        <SequenceContainer name="{name}"><EntryList><ContainerRefEntry containerRef="{name}Body"/></EntryList>
        <BaseContainer containerRef="Header"><RestrictionCriteria><BooleanExpression><Condition>
        <ParameterInstanceRef parameterRef="APID"/><ComparisonOperator>==</ComparisonOperator>
        <Value>{apid}</Value></Condition></BooleanExpression></RestrictionCriteria></BaseContainer>
        </SequenceContainer>"""
    named = "".join(f'<Parameter name="{n}" parameterTypeRef="{kind}"/>' for n, kind in parameters.items())
    return f"""<SpaceSystem name="Lander"><TelemetryMetaData><ParameterTypeSet>{TYPES}</ParameterTypeSet>
    <ParameterSet>{named}</ParameterSet><ContainerSet>{xml}</ContainerSet></TelemetryMetaData></SpaceSystem>"""


def framed(bodies):
    counts, packets = {}, []
    for apid, body in bodies:
        counts[apid] = counts.get(apid, 16370) + 1
        packets.append(struct.pack(">HHH", apid, 0xC000 | counts[apid] % 16384, len(body) - 1) + body)
    return packets


def lander(bursts, end, size):
    """The definition, and each packet with the frame that it is of."""
    science = (
        f"BURST:8 NUMBER:8 FRAG_INDEX:8 {end}:16 HAS_GAIN:8 GAIN:little HEATERS:8 HEAT:8 SIZE:16 DATA:bytes"
    )
    containers = {"Start": (START, "BURST:8"), "Stop": (STOP, "BURST:8 SHOTS:8 DARKS:8")}
    containers |= {"Dark": (DARK, science), "Spectrum": (SHOT, science)}
    containers |= {"Health": (HEALTH, "MODE:8 CCD_TEMP:celsius BUS:8")}
    bodies, owners = [], []

    def send(apid, ms, body, owner=None):
        bodies.append((apid, struct.pack(">HIH", DAY, 60_000 * burst + ms, 250) + body))
        owners.append(owner)

    for burst, (dark, shots) in enumerate(bursts, 1):
        send(START, 0, bytes([burst]))
        for shot, frame in enumerate([dark, *shots]):
            send(HEALTH, 1000 * shot + 400, struct.pack(">BhB", 1, -shot, 28))
            data, apid, number = frame.astype(">u2").tobytes(), SHOT if shot else DARK, shot or 1
            parts = [data[at : at + size] for at in range(0, len(data), size)]
            extras = (b"\1" + struct.pack("<h", -300) if shot % 2 else b"\0") + bytes(
                [shot % 2, *[7] * (shot % 2)]
            )
            for index, part in enumerate(parts):
                told = {"FRAME_BYTES": len(data), "FRAGMENTS": len(parts), "MORE": index + 1 < len(parts)}[
                    end
                ]
                padded = part.ljust(size * (end == "FRAME_BYTES"), b"\xee")
                body = (
                    struct.pack(">BBBH", burst, number, index, told)
                    + extras
                    + len(padded).to_bytes(2)
                    + padded
                )
                send(apid, 1000 * shot + 500, body, (burst, shot))
        send(STOP, 59_000, bytes([burst, len(shots), 1]))
    return definition("DAY:16 MSEC:32 USEC:16", containers), list(zip(framed(bodies), owners, strict=True))


def bridged(tmp_path, xtce, packets, **options):
    (tmp_path / "lander.xml").write_text(xtce)
    messages = []
    bridge = PacketBridge(Definition(Dialect(tmp_path / "lander.xml", **options)), messages.append)
    Splitter(bridge).feed(b"".join(packets), 0, final=True)
    bridge.end()
    return [m for m in messages if "data" in m], bridge.tally


PIXELS = np.random.default_rng(0).integers(0, 60000, (5, 9, 170), np.uint16)
BURSTS = [(frames[0], frames[1:]) for frames in PIXELS]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("end", ["FRAME_BYTES", "FRAGMENTS", "MORE"])
def test_a_lost_packet_costs_only_its_own_frame(tmp_path, end, seed):
    xtce, made = lander(BURSTS, end, 100)
    lost = dict(random.Random(seed).sample(made, 4 * seed))
    frames, _ = bridged(tmp_path, xtce, [packet for packet, _ in made if packet not in lost], epoch="CCSDS")
    whole = [
        (burst, shot) for burst in range(1, 6) for shot in range(9) if (burst, shot) not in lost.values()
    ]
    assert [m["data"] for m in frames] == [PIXELS[burst - 1, shot].tobytes() for burst, shot in whole]
    times_s = [60 * burst + shot + 0.50025 for burst, shot in whole]
    assert [m["time"] - DAY_UTC_S for m in frames] == pytest.approx(times_s, abs=1e-6, rel=0)


@pytest.mark.parametrize(
    ("patterns", "expected"),
    [
        ((), {"gain": -300, "heat_0": 7, "ccd_temp_degc": -0.25, "mode": 1, "bus": 28}),
        (["CCD_*", "GAIN"], {"gain": -300, "ccd_temp_degc": -0.25}),
    ],
)
def test_housekeeping_is_chosen_by_patterns(tmp_path, patterns, expected):
    xtce, made = lander(BURSTS[:1], "MORE", 100)
    frames, _ = bridged(tmp_path, xtce, [packet for packet, _ in made], epoch="CCSDS", meta=patterns)
    assert frames[1]["meta"] == expected
    assert "gain" not in frames[2]["meta"]


def byte_list(*places):
    listed = "".join(f'<Byte byteSignificance="{place}"/>' for place in places)
    return f"><ByteOrderList>{listed}</ByteOrderList></IntegerDataEncoding>"


@pytest.mark.parametrize(
    ("order", "gain"),
    [
        (byte_list(0, 1), -300),
        (byte_list(1, 0), struct.unpack(">h", struct.pack("<h", -300))[0]),
        ('byteOrder="0,1"/>', -300),
        (byte_list(2, 3, 0, 1), None),
    ],
)
def test_a_list_of_bytes_gives_their_order_or_is_refused_by_name(tmp_path, caplog, order, gain):
    xtce, made = lander(BURSTS[:1], "MORE", 100)
    xtce = xtce.replace('byteOrder="leastSignificantByteFirst"/>', order)
    frames, _ = bridged(tmp_path, xtce, [packet for packet, _ in made], epoch="CCSDS")
    gains = [frame["meta"]["gain"] for frame in frames if "gain" in frame.get("meta", {})]
    assert gains == ([gain] * 4 if gain else [])
    assert gain or "GAIN in Spectrum: its ByteOrderList is 2,3,0,1" in caplog.text


def one_packet_frames(tmp_path, fields, value, lost=None):
    """A burst on one APID, whose every packet has `fields`."""
    xtce = definition(fields, {"Science": (SHOT, "BURST:8 MESSAGE:8 NUMBER:8 SIZE:16 DATA:bytes")})
    parts = [
        (0, 1, b""),
        *((1, n, each.astype(">u2").tobytes()) for n, each in enumerate(PIXELS[0], 1)),
        (2, 1, b""),
    ]
    packets = framed(
        (SHOT, value + struct.pack(">BBBH", 1, kind, n, len(data)) + data) for kind, n, data in parts
    )
    kept = [packet for index, packet in enumerate(packets) if index != lost]
    return bridged(tmp_path, xtce, kept, names={"start": "0", "shot": "1", "stop": "2"})[0]


@pytest.mark.parametrize("lost", [None, 4])
@pytest.mark.parametrize(
    ("fields", "value"),
    [
        ("OFFSET:16", b"\1\x5e"),
        ("OFFSET:text", b"none"),
        ("SEGMENT:8", b"\3"),
        ("DATA_OFFSET:8 LAST:8", b"\x10\0"),
        ("META:8", b"\5"),
        ("META:text", b"v1.2"),
        ("CLOCK:elapsed", b"\0\0\0\1"),
    ],
)
def test_a_name_with_another_meaning_costs_no_frame(tmp_path, fields, value, lost):
    frames = one_packet_frames(tmp_path, fields, value, lost)
    assert [m["data"] for m in frames] == [each.tobytes() for n, each in enumerate(PIXELS[0], 1) if n != lost]


def test_settings_named_like_parts_of_a_time_stay_housekeeping(tmp_path):
    fields = "CLOCK:unix SOL_DAY:8 EXPOSURE_TIME_MS:8 FOCUS_COARSE:8 FOCUS_FINE:8"
    shot = one_packet_frames(tmp_path, fields, DAY_UTC_S.to_bytes(4) + bytes([3, 50, 9, 128]))[0]
    assert shot["time"] == DAY_UTC_S
    assert shot["meta"] == {"sol_day": 3, "exposure_time_ms": 50, "focus_coarse": 9, "focus_fine": 128}


def test_fragments_that_do_not_fit_are_counted(tmp_path):
    xtce, made = lander(BURSTS[:1], "MORE", 100)
    frames, tally = bridged(tmp_path, xtce, [packet for packet, _ in made], names={"OFFSET": "FRAG_INDEX"})
    assert (frames, tally["misplaced fragments"]) == ([], 7)  # the first on each APID may follow a loss


@pytest.mark.long
def test_a_daemon_gives_the_senders_results_and_reports_each_loss(serve, bench, tmp_path):
    daemon = serve("--instrument", bench)
    bursts = [(BENCH_DARK, [bench_frame(12 * burst + seed) for seed in range(12)]) for burst in range(3)]
    xtce, made = lander(bursts, "FRAME_BYTES", len(BENCH_DARK) // 4)
    lost = dict(random.Random(0).sample([each for each in made if each[1] and each[1][1]], len(made) // 100))
    (tmp_path / "lander.xml").write_text(xtce)
    options = "--xtce", tmp_path / "lander.xml", "--epoch", "CCSDS", "--daemon", daemon.address
    for source, left_out in ("whole", {}), ("lossy", lost):
        (tmp_path / source).write_bytes(b"".join(packet for packet, _ in made if packet not in left_out))
        run("bridge", "ccsds", *options, "--source", source, "--file", tmp_path / source)
    with Sender(daemon.address, "sender") as sender:
        for dark, shots in bursts:
            with sender.burst() as burst:
                burst.dark(dark)
                for shot in shots:
                    burst.shot(shot)
    results = daemon.results()

    def of(source, kind):
        return [r for r in results if (r["source"], r["type"]) == (source, kind)]

    for kind in "shot", "burst":
        assert numbers(r | {"meta": {}} for r in of("whole", kind)) == numbers(
            r | {"meta": {}} for r in of("sender", kind)
        )
    whole = [
        (burst, shot) for burst in (1, 2, 3) for shot in range(1, 13) if (burst, shot) not in lost.values()
    ]
    assert len(whole) < 36 == len(of("whole", "shot"))
    assert [(round(r["time"] - DAY_UTC_S, 5), r["meta"]["ccd_temp_degc"]) for r in of("lossy", "shot")] == [
        (round(60 * burst + shot + 0.50025, 5), -shot / 4) for burst, shot in whole
    ]
    assert of("lossy", "missing") and not of("whole", "missing")
