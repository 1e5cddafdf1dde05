"""Formats that are recognised only to be refused by name, with what to do instead."""

import re
from typing import NamedTuple

from shotline.errors import InputError
from shotline.instruments.readers.inputs import SpectrumFile


class Format(NamedTuple):
    """`mark` is a pattern for the first bytes. `suffixes` count only for a file that is not text."""

    name: str
    advice: str
    mark: bytes = b""
    suffixes: str = ""


_TEXT = "Export the spectra as text or CSV"
_UNPACK = "Unpack it first"
_FORMATS = [
    Format("an Avantes AvaSoft file", "Convert it to ASCII in AvaSoft", rb"AVS\d\d.{0,200}\0"),
    Format(
        "an Avantes AvaSoft file",
        "Convert it to ASCII in AvaSoft",
        suffixes="raw8 rwd8 abs8 trm8 rfl8 irr8 rir8 str8 drk8 ref8 roh drk trm",
    ),
    Format("an OceanView or SpectraSuite file", "Save it as ASCII with a header", suffixes="procspec ocv"),
    Format("a Bruker OPUS file", "Save it as a data point table (DPT)", rb"\n\n\xfe\xfe"),
    Format("a Renishaw WDF file", "Save it as text in WiRE", rb"WDF1.{0,20}\0", "wdf"),
    Format("a Horiba LabSpec file", "Save it as text in LabSpec", rb"LabSpec6.{0,20}\0", "l6s l6m l6v ngs"),
    Format("a Thorlabs SPF2 file", "Export it as CSV", suffixes="spf2"),
    Format("a Thermo OMNIC file", _TEXT, rb"Spectral (Data|Exte) File.{0,20}\0", "spa spg"),
    Format("a Hamamatsu image", _TEXT, suffixes="his dcimg"),
    Format("a LabVIEW TDMS file", _TEXT, rb"TDS[mh].{0,8}\0", "tdms tdms_index"),
    Format("an Origin project", _TEXT, rb"CPYU?A \d", "opj opju"),
    Format("an Igor Pro file", _TEXT, suffixes="ibw pxp"),
    Format(
        "an OpenDocument spreadsheet",
        "Save it as .xlsx or CSV",
        rb"PK.{36}application/vnd.oasis.opendocument\.spread",
        "ods",
    ),
    Format("a binary Excel workbook", "Save it as .xlsx or CSV", suffixes="xls xlsb"),
    Format("a Numbers spreadsheet", "Export it as .xlsx or CSV", suffixes="numbers"),
    Format("an Office document", _TEXT, suffixes="doc docx ppt pptx odt"),
    Format("a Galactic or Shimadzu SPC file", _TEXT, suffixes="spc"),
    Format("an old Excel or other Office file", "Save it as .xlsx or CSV", rb"\xd0\xcf\x11\xe0"),
    Format("a Parquet file", _TEXT, rb"PAR1\x15", "parquet"),
    Format("an Arrow or Feather file", _TEXT, rb"ARROW1\0|FEA1\0", "feather arrow"),
    Format("a netCDF 3 file", "Save it as netCDF 4, HDF5 or CSV", rb"CDF[\x01\x02\x05]"),
    Format("an HDF4 file", "Convert it to HDF5", rb"\x0e\x03\x13\x01"),
    Format("an SQLite database", _TEXT, rb"SQLite format 3\0"),
    Format("an R data file", _TEXT, suffixes="rds rda rdata"),
    Format(
        "a Python pickle, which can run code",
        "Save the arrays with numpy.savez",
        rb"\x80([\x02\x03][c}\](]|[\x04\x05]\x95)",
        "pkl pickle joblib",
    ),
    Format("a gzip archive", _UNPACK, rb"\x1f\x8b"),
    Format("a bzip2 archive", _UNPACK, rb"BZh\d1AY&SY"),
    Format("an xz archive", _UNPACK, rb"\xfd7zXZ\0"),
    Format("a Zstandard archive", _UNPACK, rb"\x28\xb5\x2f\xfd"),
    Format("a 7-Zip archive", _UNPACK, rb"7z\xbc\xaf"),
    Format("a RAR archive", _UNPACK, rb"Rar!\x1a"),
    Format("a tar archive", _UNPACK, rb".{257}ustar(\0|  \0)"),
    Format("a zip archive", _UNPACK, suffixes="zip"),
    Format("a PNG image", _TEXT, rb"\x89PNG"),
    Format("a JPEG image", _TEXT, rb"\xff\xd8\xff"),
    Format("a GIF image", _TEXT, rb"GIF8[79]a"),
    Format("a BMP image", _TEXT, rb"BM.{4}\0{4}"),
    Format("a TIFF image", "Export the spectra as FITS, text or CSV", rb"II[*+]\0|MM\0[*+]"),
    Format("a PDF document", _TEXT, rb"%PDF-"),
]
_ANY_MARK = re.compile(b"|".join(known.mark for known in _FORMATS if known.mark), re.DOTALL)
_BINARY = re.compile(rb"[\0-\x08]")
_READABLE = (b"\xff\xfe", b"\xfe\xff", b"\x93NUMPY", b"\x89HDF", b"MATLAB", b"SIMPLE  =", b"Andor", b"SR\0")
"""UTF-16 and the binary formats that are read, whatever their suffix."""


def refuse_known(file: SpectrumFile) -> None:
    """Comes before any reader, since some of these formats are zip archives, as workbooks and .npz are."""
    suffix = file.path.suffix[1:].lower()
    binary = _BINARY.search(file.start) and not file.start.startswith(_READABLE)
    if not binary or (suffix == "xls" and file.start.startswith(b"PK")):  # a new workbook, by the old name
        suffix = ""
    for known in _FORMATS if suffix or _ANY_MARK.match(file.start) else ():
        if suffix in known.suffixes.split() or (known.mark and re.match(known.mark, file.start, re.DOTALL)):
            raise InputError(f"{file.path}: found {known.name}, which shotline does not read. {known.advice}")
