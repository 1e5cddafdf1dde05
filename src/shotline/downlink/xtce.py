"""The XTCE file, made from the layout. `python -m shotline.downlink.xtce` writes it again.

A list of quantities or shots is a chain of containers, each of which adds one, since few tools read arrays.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from shotline.downlink import XTCE
from shotline.downlink.fields import Field
from shotline.downlink.layout import (
    HEADS,
    OF_POSTERIORS,
    OXIDES,
    PRIMARY,
    PROFILE_SHOTS,
    SECONDARY,
    SLOTS,
    SUMMARIES,
    Apid,
    Form,
    row_fields,
    slot_fields,
)

Condition = tuple[str, str, int]


class _Document:
    def __init__(self) -> None:
        self.root = Element("SpaceSystem", name="shotline", xmlns="http://www.omg.org/spec/XTCE/20180204")
        telemetry = SubElement(self.root, "TelemetryMetaData")
        self._types, self._parameters, self._containers = (
            SubElement(telemetry, f"{name}Set") for name in ("ParameterType", "Parameter", "Container")
        )
        self._type_names: dict[Field, str] = {}
        self._declared: set[str] = set()

    def add(self, name: str, fields: Iterable[Field], base: str = "", when: Sequence[Condition] = ()) -> str:
        container = SubElement(self._containers, "SequenceContainer", name=name)
        entries = SubElement(container, "EntryList")
        for field in fields:
            self._declare(field)
            SubElement(entries, "ParameterRefEntry", parameterRef=field.name)
        if not base:
            container.set("abstract", "true")
            return name
        criteria = SubElement(
            SubElement(container, "BaseContainer", containerRef=base), "RestrictionCriteria"
        )
        comparisons = SubElement(criteria, "ComparisonList")
        for parameter, operator, value in when:
            test = {"parameterRef": parameter, "comparisonOperator": operator, "value": str(value)}
            SubElement(comparisons, "Comparison", test, useCalibratedValue="false")
        return name

    def _declare(self, field: Field) -> None:
        if field.name in self._declared:
            return
        self._declared.add(field.name)
        if (shape := replace(field, name="", about="")) not in self._type_names:
            self._type_names[shape] = f"{field.name}_Type"
            self._types.append(_type_of(field))
        parameter = SubElement(
            self._parameters, "Parameter", name=field.name, parameterTypeRef=self._type_names[shape]
        )
        if field.about:
            parameter.set("shortDescription", field.about)


def _type_of(field: Field) -> Element:
    if field.sized_by:
        kind = "String" if field.is_text else "Binary"
    else:
        kind = "Enumerated" if field.labels else "Float" if field.is_float or field.polynomial else "Integer"
    element = Element(f"{kind}ParameterType", name=f"{field.name}_Type")
    if field.unit:
        SubElement(SubElement(element, "UnitSet"), "Unit").text = field.unit
    if field.is_text:
        encoding = SubElement(element, "StringDataEncoding", encoding="UTF-8")
        _add_size(SubElement(encoding, "Variable", maxSizeInBits=str(8 * 255)), field)
    elif field.sized_by:
        _add_size(SubElement(SubElement(element, "BinaryDataEncoding"), "SizeInBits"), field)
    elif field.is_float:
        SubElement(element, "FloatDataEncoding", sizeInBits=str(field.bits), encoding="IEEE754")
    else:
        encoding = SubElement(element, "IntegerDataEncoding", sizeInBits=str(field.bits), encoding="unsigned")
        if field.polynomial:
            terms = SubElement(SubElement(encoding, "DefaultCalibrator"), "PolynomialCalibrator")
            for exponent, coefficient in enumerate(field.polynomial):
                SubElement(terms, "Term", exponent=str(exponent), coefficient=f"{coefficient:.12g}")
    if field.labels:
        labels = SubElement(element, "EnumerationList")
        for value, label in enumerate(field.labels):
            SubElement(labels, "Enumeration", value=str(value), label=label)
    return element


def _add_size(parent: Element, field: Field) -> None:
    size = SubElement(parent, "DynamicValue")
    SubElement(size, "ParameterInstanceRef", parameterRef=field.sized_by)
    SubElement(size, "LinearAdjustment", slope="8", intercept="0")


def _add_quantities(document: _Document, apid: Apid) -> None:
    with_sd = apid in OF_POSTERIORS
    oxides = [field for place in range(len(OXIDES)) for field in slot_fields(Form.OXIDES, place, with_sd)]
    document.add(f"{apid.name}_OXIDES", oxides, apid.name, [("FORM", "==", Form.OXIDES.value)])
    for form in Form.FLOAT16, Form.FLOAT32, Form.FLOAT64:
        base = apid.name
        for place in range(SLOTS):
            name, when = f"{apid.name}_{form.name}_{place + 1}", [("COUNT", ">", place)]
            if place == 0:
                when.append(("FORM", "==", form.value))
            base = document.add(name, slot_fields(form, place, with_sd), base, when)


def xtce_text() -> str:
    document = _Document()
    root = document.add("CCSDSPacket", [*PRIMARY, *SECONDARY])
    for apid, fields in HEADS.items():
        document.add(apid.name, fields, root, [("PKT_APID", "==", apid.value)])
        if apid in SUMMARIES:
            _add_quantities(document, apid)
    base = Apid.PROFILE.name
    for row in range(PROFILE_SHOTS):
        base = document.add(f"PROFILE_{row + 1}", row_fields(row), base, [("ROWS", ">", row)])
    indent(document.root, "")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(document.root, "unicode")}\n'


if __name__ == "__main__":
    XTCE.write_text(xtce_text(), encoding="utf-8")
