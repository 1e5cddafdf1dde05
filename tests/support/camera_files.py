"""Small files in the binary formats of cameras and rovers, written from the formats' layouts."""

import io
import struct

import numpy as np
from astropy.io import fits

START_S = 1_700_000_000  # 2023-11-14T22:13:20Z
POLYNOMIAL = (392.0, 0.05, 1e-6, 0.0)
NM = 392 + 0.05 * np.arange(1, 121) + 1e-6 * np.arange(1, 121) ** 2
_rng = np.random.default_rng(0)
DARK = np.round(_rng.normal(900, 3, 120))
SHOTS = np.round(
    _rng.normal(900, 3, (3, 120)) + 9000 * np.exp(-(((NM[:, None] - [393.4, 396.9]) / 0.1) ** 2)).sum(1)
)


def sif_section(
    frames, polynomial=POLYNOMIAL, axis="Wavelength", quantity="Counts", tracks=1, first=1, xbin=1
):
    count, rows, pixels = frames.shape
    last = first + pixels * xbin - 1
    lines = [
        f"65567 0 0 1 {START_S} -25 \0 \0 \0 \3 \1 0 0.01 0.5 0.5 1 \0 0.5 1e-06 0 1 2000 0 0 1e-08 "
        + "0 " * 30,
        "DH334T",
        " 1024 256 5",
        "a.sif ",
        "65538 0\n",
        "65538 \1 \2 \3 \2 0.03 0",
        *["0 0"] * 8,
        "0 999 999\n",
        "65538 1 5 2000 1 0 1500000 50000 1 0",
        *["0"] * 7,
        "65539 \2 \0 \1 \0 \1 \0",
        " ".join(map(str, polynomial)),
        "0 1 0 0\n0 1 0 0\n433\n13\n13",
        f"{len(axis)}\n{axis}{len(quantity)}\n{quantity}12",
        f"Pixel number65541 1 256 1024 1 {count} {tracks} {frames.size} {rows * pixels}",
        *[f"65538 {first} {rows // tracks} {last} 1 1 {xbin} 0"] * tracks,
        *["         0"] * count,
        "0\n",
    ]
    return "\n".join(lines).encode() + frames.astype("<f4").tobytes()


def sif(frames=SHOTS[:, None], background=None, reference=None, **header):
    sections = [frames, reference, background, None, None]
    return b"Andor Technology Multi-Channel File\n65538 " + b"".join(
        b"0\n" if each is None else b"1\n" + sif_section(each, **header) for each in sections
    )


def spe_header(*fields):
    header = bytearray(4100)
    for offset, kind, *values in [(2996, "i", 0x01234567), (4098, "h", 0x5555), *fields]:
        struct.pack_into("<" + kind, header, offset, *values)
    return bytes(header)


def spe2(frames=SHOTS[:, None], corrected=False):
    count, rows, pixels = frames.shape
    return (
        spe_header(
            (10, "f", 0.1),
            (20, "9s", b"15Nov2023"),
            (42, "H", pixels),
            (108, "h", 3),
            (150, "h", corrected),
            (172, "7s7s", b"001320", b"221320"),
            (656, "H", rows),
            (1446, "i", count),
            (1992, "f", 2.5),
            (3101, "b", 2),
            (3263, "4d", *POLYNOMIAL),
        )
        + frames.astype("<u2").tobytes()
    )


def spe3(regions=((0, 1, SHOTS[:, None]),), corrected=False, nm=NM):
    """Each region is its first column, its binning and its frames. Frames carry a time, delay and gate."""
    count, size = len(regions[0][2]), sum(frames[0].size * 2 for *_, frames in regions)
    data = b"".join(
        b"".join(frames[at].astype("<u2").tobytes() for *_, frames in regions)
        + struct.pack("<qdd", 500_000 * at, 1000 + 100 * at, 50)
        for at in range(count)
    )
    blocks = mappings = ""
    for at, (x, xbin, frames) in enumerate(regions):
        _, rows, pixels = frames.shape
        blocks += f"""<DataBlock type="Region" calibrations="2,{at + 3}" count="1" width="{pixels}"
            height="{rows}" size="{2 * rows * pixels}" stride="{2 * rows * pixels}"/>"""
        mappings += f"""<SensorMapping id="{at + 3}" x="{x}" y="{10 * at}" height="{rows}"
            width="{pixels * xbin}" xBinning="{xbin}" yBinning="1"/>"""
    footer = f"""<SpeFormat version="3.0" xmlns="http://www.princetoninstruments.com/spe/2009"><DataFormat>
        <DataBlock type="Frame" count="{count}" pixelFormat="MonochromeUnsigned16" size="{size}"
        stride="{size + 24}" calibrations="1" metaFormat="1">{blocks}</DataBlock></DataFormat>
        <MetaFormat><MetaBlock id="1"><TimeStamp event="ExposureStarted" type="Int64" bitDepth="64"
        resolution="1000000" absoluteTime="2023-11-14T23:13:20.0000000+01:00"/>
        <GateTracking component="Delay" type="Double" bitDepth="64" monotonic="True"/>
        <GateTracking component="Width" type="Double" bitDepth="64" monotonic="True"/>
        </MetaBlock></MetaFormat>
        <Calibrations><WavelengthMapping id="1" orientation="Normal">
        <Wavelength>{",".join(map(str, nm))}</Wavelength></WavelengthMapping>
        <SensorInformation id="2" orientation="Normal" width="{len(nm)}" height="100"/>{mappings}
        </Calibrations><DataHistories><BackgroundCorrection><Enabled>{corrected}</Enabled></BackgroundCorrection>
        </DataHistories></SpeFormat>"""
    return spe_header((678, "Q", 4100 + len(data)), (1992, "f", 3)) + data + footer.encode()


def idl(**arrays):
    """A save file of arrays of doubles."""
    content = b"SR\0\4"
    for name, array in arrays.items():
        record = struct.pack(">i", len(name)) + name.upper().encode() + bytes(-len(name) % 4)
        shape = [*array.shape[::-1], *[1] * (8 - array.ndim)]
        record += struct.pack(">19i", 5, 20, 8, 8, array.nbytes, array.size, array.ndim, 0, 0, 8, *shape, 7)
        record += array.astype(">f8").tobytes()
        content += struct.pack(">4i", 2, len(content) + 16 + len(record), 0, 0) + record
    return content + struct.pack(">4i", 6, 0, 0, 0)


def by_channel(pattern, array):
    names = [pattern.format(channel) for channel in ("uv", "vis", "vnir")]
    return dict(zip(names, np.split(array, 3), strict=True))


def fits_file(image=None, *extensions, **cards):
    units = fits.HDUList([fits.PrimaryHDU(image, fits.Header(list(cards.items()))), *extensions])
    units.writeto(content := io.BytesIO())
    return content.getvalue()


def fits_table(name="", units=None, **columns):
    from astropy.table import Table

    return fits.BinTableHDU(Table(columns, units=units), name=name)


def samples():
    """The shots on their axis in each format, by file name."""
    each_shot = {f"Shot{at}": shot for at, shot in enumerate(SHOTS)}
    return {
        "solis.sif": sif(background=DARK[None, None]),
        "winspec.spe": spe2(),
        "version3.spe": spe3(),
        "image.fits": fits_file(SHOTS[:, None].astype("u2"), CALIB=",".join(map(str, POLYNOMIAL))),
        "table.fits": fits_file(None, fits_table(wavelength=NM, dark=DARK, **each_shot)),
        "supercam.fits": fits_file(None, fits_table("SPECTRA", **each_shot), fits_table("WAVELENGTH", nm=NM)),
        "calibrated.sav": idl(**by_channel("{}", SHOTS.T), **by_channel("def{}", NM)),
    }
