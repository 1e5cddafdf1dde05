"""One XTCE parameter type: its size, and the raw and calibrated value of its bits."""

import contextlib
from functools import cached_property
from typing import Any
from xml.etree.ElementTree import Element

from space_packet_parser.exceptions import CalibrationError, ComparisonError
from space_packet_parser.xtce import calibrators, comparisons, encodings

from shotline.daemon.bridges.ccsds.systems import UnreadableError

Context = Any
"""The packet's earlier parameters by their paths, as space-packet-parser's comparisons take them."""
DEFINITION_ERRORS = (ValueError, LookupError, AttributeError, TypeError, NotImplementedError, ComparisonError)
"""What the library lets out for an element that is missing or that it does not know."""
BIG_ENDIAN, LITTLE_ENDIAN = "mostSignificantByteFirst", "leastSignificantByteFirst"


class Encoding:
    """Attributes:
    kind: "Integer", "Float", "String" or "Binary".
    epoch: that of an absolute time.
    plain: whether the value is the raw one.
    """

    def __init__(self, parameter_type: Element) -> None:
        found = [each for each in parameter_type.iter() if each.tag.endswith("DataEncoding")]
        if not found:
            raise UnreadableError(f"the type {parameter_type.get('name')} has no encoding")
        self._type, self._element = parameter_type, found[0]
        self.kind = self._element.tag.removesuffix("DataEncoding")
        self.little_endian = _is_little_endian(self._element)
        self._form = self._element.get("encoding", "unsigned")
        self.signed = self.kind == "Integer" and self._form not in ("unsigned", "BCD", "packedBCD")
        self.is_time = parameter_type.tag == "AbsoluteTimeParameterType"
        self.epoch = parameter_type.findtext("ReferenceTime/Epoch")
        self._scaling = parameter_type.find("Encoding")
        scaling = {} if self._scaling is None else self._scaling.attrib
        self.unit = parameter_type.findtext("UnitSet/Unit") or scaling.get("units", "")
        self.calibrated = bool(scaling.keys() & {"scale", "offset"}) or any(
            "Calibrator" in each.tag for each in self._element
        )
        self.plain = not self.calibrated and not parameter_type.tag.startswith(("Enumerated", "Boolean"))

    def bits(self, context: Context) -> int:
        if self.kind in ("Integer", "Float"):
            return int(self._element.get("sizeInBits", 8 if self.kind == "Integer" else 32))
        for tag in "SizeInBits/Fixed", "SizeInBits", "Variable":
            if (size := self._element.find(tag)) is not None:
                return integer_value(size, context)
        raise UnreadableError(f"the type {self._type.get('name')} has no size")

    def raw(self, number: int, bits: int) -> Any:
        """What `bits` bits say, given as one big-endian `number`."""
        if self.kind == "Integer":
            if self.little_endian:
                number = int.from_bytes(number.to_bytes((bits + 7) // 8), "little")
            if not self.signed:
                return number if self._form == "unsigned" else self._decimal(number, bits)
            if not number >> (bits - 1):
                return number
            if self._form == "signMagnitude":
                return (1 << (bits - 1)) - number
            return number - (1 << bits) + self._form.startswith("ones")
        data = number.to_bytes((bits + 7) // 8)
        if self.kind == "Float":
            return self._float.parse_func(data)
        if self.kind == "Binary":
            return data
        if (leading := self._element.find(".//LeadingSize")) is not None:
            data = data[int(leading.get("sizeInBitsOfSizeTag", 16)) // 8 :]
        codec = self._element.get("encoding", "UTF-8")
        end = bytes.fromhex(self._element.findtext(".//TerminationChar", "")).decode(codec) or "\0"
        return data.decode(codec, "replace").partition(end)[0]

    def value(self, raw: Any, context: Context) -> Any:
        """Calibrated or labelled. None where there is no calibration, and raw where there is no label."""
        if self.plain:
            return raw
        if self._type.tag.startswith("Enumerated"):
            return self._labels.get(str(raw), raw)
        if self._type.tag.startswith("Boolean"):
            return bool(raw)
        if self._scaling is not None and self._scaling.attrib.keys() & {"scale", "offset"}:
            return raw * float(self._scaling.get("scale", 1)) + float(self._scaling.get("offset", 0))
        with contextlib.suppress(CalibrationError, ArithmeticError, *DEFINITION_ERRORS):
            for criteria, calibrator in self._calibrators:
                if all(criterion.evaluate(context, raw) for criterion in criteria):
                    points = getattr(calibrator, "points", None)
                    if points and raw == points[-1].raw:  # the library fails on a spline's last point
                        return points[-1].calibrated
                    return calibrator.calibrate(raw)
            return raw
        return None

    def _decimal(self, number: int, bits: int) -> int:
        digits = f"{number:0{bits // 4}x}"
        return int(digits if self._form == "packedBCD" else digits[1::2])

    @cached_property
    def _float(self) -> Any:
        return encodings.FloatDataEncoding(
            self.bits(None),
            encoding=self._element.get("encoding", "IEEE754").replace("IEEE-754", "IEEE754"),
            byte_order=LITTLE_ENDIAN if self.little_endian else BIG_ENDIAN,
        )

    @cached_property
    def _labels(self) -> dict[str, str]:
        return {each.attrib["value"]: each.attrib["label"] for each in self._type.iter("Enumeration")}

    @cached_property
    def _calibrators(self) -> list[tuple[list[Any], Any]]:
        for spline in self._element.iter("SplineCalibrator"):
            spline.attrib.setdefault("order", "1")  # a straight line between points, not the library's steps
        special = map(calibrators.ContextCalibrator.from_xml, self._element.iter("ContextCalibrator"))
        usual = encodings.DataEncoding.get_default_calibrator(self._element)
        return [(each.match_criteria, each.calibrator) for each in special] + ([([], usual)] if usual else [])


def _is_little_endian(encoding: Element) -> bool:
    """The order is named, or each byte's significance is listed: in `byteOrder`, or in a `ByteOrderList`."""
    name, order = "byteOrder", encoding.get("byteOrder", BIG_ENDIAN)
    if listed := encoding.findall("ByteOrderList/Byte"):
        name, order = "ByteOrderList", ",".join(byte.get("byteSignificance", "") for byte in listed)
    places = [place.strip() for place in order.split(",")]
    rising = [str(place) for place in range(len(places))]
    if order == BIG_ENDIAN or places == rising[::-1]:
        return False
    if order == LITTLE_ENDIAN or places == rising:
        return True
    raise UnreadableError(f"its {name} is {order}, expected big-endian or little-endian")


def integer_value(element: Element, context: Context) -> int:
    """A size or a count, which is fixed or follows from earlier parameters."""
    if (fixed := element.findtext("FixedValue")) is not None:
        return int(fixed)
    if (reference := element.find("DynamicValue/ParameterInstanceRef")) is not None:
        value = context[reference.attrib["parameterRef"]]
        if reference.get("useCalibratedValue", "true").lower() != "true":
            value = value.raw_value
        if (line := element.find("DynamicValue/LinearAdjustment")) is not None:
            value = value * float(line.get("slope", 1)) + float(line.get("intercept", 0))
        return int(value)
    for lookup in element.iterfind("DiscreteLookupList/*"):
        if holds(lookup, context):
            return int(float(lookup.attrib["value"]))
    raise UnreadableError(f"its {element.tag} is neither fixed nor given by a parameter")


def holds(criteria: Element | None, context: Context) -> bool:
    """Whether a packet meets a restriction or a condition. It does if there is none."""
    if criteria is None:
        return True
    if criteria.find("CustomAlgorithm") is not None:
        raise UnreadableError("a CustomAlgorithm cannot be run")
    tests = [comparisons.Comparison.from_xml(each) for each in criteria.iter("Comparison")]
    expressions = [comparisons.BooleanExpression.from_xml(e) for e in criteria.iter("BooleanExpression")]
    return all(test.evaluate(context) for test in [*tests, *expressions])
