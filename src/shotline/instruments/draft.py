"""A first description of an instrument, from what its files show."""

import json
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.polynomial import Polynomial

from shotline.arguments import as_list
from shotline.arrays import Floats
from shotline.atomic_write import draft_of
from shotline.errors import InputError
from shotline.instruments.compatibility import match_recording
from shotline.instruments.description import MAX_CHANNELS, Channel, Instrument
from shotline.instruments.files import PRESETS, load_instrument
from shotline.instruments.plateau import plateau_counts
from shotline.instruments.recording import Recording
from shotline.instruments.side_tables import SideTables, add_wavelengths, written
from shotline.instruments.widths import sharp_width_nm
from shotline.settings import validate

GAP_STEPS = 8
"""A step in wavelength this many times its neighbours' parts two channels."""
SHORT_PX = 128
"""So few points may all lie on one line's wings, where neither noise nor continuum can be told from it."""
_SHORT_CHAIN = {"denoise": False, "remove_continuum": False, "normalize": "total"}
FIT_PX = 0.02
"""An axis that a polynomial follows this closely is written as one."""
INLINE_PX = 8
"""A longer table of wavelengths is written to a file of its own."""
WIDE = 3
"""Lines this many times wider than assumed would be taken for background, so their width is written down."""


def channel_edges(recording: Recording) -> list[int]:
    """Where each channel starts, and the last ends: as the file says, or where its axis jumps."""
    if recording.channel_pixels:
        return [0, *accumulate(recording.channel_pixels)]
    jumps: list[int] = []
    if recording.wavelength_nm is not None and len(steps := np.diff(recording.wavelength_nm)):
        # scipy's median filter would take a third of `inspect`'s time to load.
        usual = np.median(sliding_window_view(np.pad(np.abs(steps), 15, "symmetric"), 31), axis=1)
        gaps = np.flatnonzero(steps > GAP_STEPS * usual) + 1
        jumps = (np.flatnonzero(steps <= 0) + 1).tolist()
        for gap in gaps.tolist() if len(gaps) + len(jumps) < MAX_CHANNELS else ():
            if min(abs(gap - edge) for edge in (0, *jumps, len(steps) + 1)) >= 16:
                jumps.append(gap)
    return [0, *sorted(jumps), recording.shots.shape[1]]


def overview(recording: Recording) -> dict[str, object]:
    """What `shotline inspect` tells."""
    edges, axis_nm = channel_edges(recording), recording.wavelength_nm
    preset = matching_preset(recording)
    return (
        {
            "format": recording.format,
            "shots": len(recording.shots),
            "pixels": recording.shots.shape[1],
            "darks": len(recording.darks),
            "level": recording.level,
            "channel_pixels": np.diff(edges).tolist(),
            "range_nm": None if axis_nm is None else [float(axis_nm.min()), float(axis_nm.max())],
            "values": [float(recording.shots.min()), float(recording.shots.max())],
            "preset": preset and preset.name,
        }
        | _columns(recording)
        | _housekeeping(recording)
    )


def _columns(recording: Recording) -> dict[str, object]:
    """The columns by what they were taken for, each by its label or number. Long lists lose their middle."""
    by_use = defaultdict(list)
    for number, (label, use) in enumerate(recording.columns, 1):
        by_use[use].append(label or f"column {number}")
    shown = {use: own if len(own) <= 12 else [*own[:2], "…", own[-1]] for use, own in by_use.items()}
    return {"columns": shown} if shown else {}


def _housekeeping(recording: Recording) -> dict[str, object]:
    """Only what the file has. What differs between shots is given by its least and greatest value."""
    by_key = defaultdict(set)
    for meta in recording.shot_meta or ():
        for key, value in meta.items():
            by_key[key].add(value)
    ranked = {key: sorted(values, key=lambda v: (isinstance(v, str), v)) for key, values in by_key.items()}
    times = () if recording.times is None else sorted({recording.times.min(), recording.times.max()})
    found = {
        "samples": list(dict.fromkeys(recording.targets or ())),
        "time": [datetime.fromtimestamp(time, UTC).isoformat(timespec="milliseconds") for time in times],
        "meta": recording.meta,
        "shot_meta": {key: {"from": values[0], "to": values[-1]} for key, values in ranked.items()},
    }
    return {key: value for key, value in found.items() if value}


def matching_preset(recording: Recording) -> Instrument | None:
    """The preset whose very axis the recording has."""
    for path in sorted(PRESETS.glob("*.toml")) if recording.wavelength_nm is not None else ():
        preset = load_instrument(path)
        try:
            match_recording(recording, preset, path, "calibrated")
        except InputError:
            continue
        return preset
    return None


def draft_instrument(recordings: Recording | Sequence[Recording], name: str = "draft") -> Instrument:
    """The preset that the recordings come from, or else a description with default settings.

    Args:
        recordings: one or several. The first gives the axis and the level. Saturation and the width of
            lines are looked for in all of them, so include the brightest.
        name: for an instrument that is no preset.
    """
    recordings = as_list(recordings)
    if not recordings or not all(isinstance(each, Recording) for each in recordings):
        raise InputError("expected one or more recordings, as `read_recording` gives them")
    recording = recordings[0]
    if preset := matching_preset(recording):
        return preset
    if len(widths := {each.shots.shape[1] for each in recordings}) > 1:
        raise InputError(f"found frames of {sorted(widths)} pixels, expected those of one instrument")
    axis_nm, spans = recording.wavelength_nm, list(pairwise(channel_edges(recording)))
    in_counts = [each.shots for each in recordings if each.level != "calibrated"]
    plateaus = [
        plateau_counts(np.vstack([shots[:, start:stop] for shots in in_counts])) if in_counts else None
        for start, stop in spans
    ]
    full = _full_scale(max((float(shots.max()) for shots in in_counts), default=0))
    if len(spans) == 1:
        full, plateaus = plateaus[0] or full, [None]
    channels = [
        {"name": f"channel{number}", "pixels": stop - start, "saturation": plateau}
        | ({"polynomial_nm": (start + 1, 1)} if axis_nm is None else _axis(axis_nm[start:stop]))
        for number, ((start, stop), plateau) in enumerate(zip(spans, plateaus, strict=True), 1)
    ]
    fields = {
        "name": name,
        "channels": channels,
        "wavelengths_known": axis_nm is not None,
        "file_level": recording.level or "dark-subtracted",
        "saturation": full,
        "chain": {} if recording.shots.shape[1] > SHORT_PX else _SHORT_CHAIN,
    }
    instrument = validate(Instrument, fields, name)
    if axis_nm is None:
        return instrument
    mean = np.mean([each.shots.mean(axis=0) for each in recordings], axis=0)  # one file's noise splits peaks
    means = np.split(mean, channel_edges(recording)[1:-1])
    widths_nm = map(_width_if_wide_nm, instrument.channels, means)
    fields["channels"] = [each | {"fwhm_nm": nm} for each, nm in zip(channels, widths_nm, strict=True)]
    return validate(Instrument, fields, name)


def _axis(wavelength_nm: Floats) -> dict[str, Sequence[float]]:
    pixel = np.arange(len(wavelength_nm))
    for degree in range(1, min(6, len(pixel) - 1)):
        terms = [float(f"{term:.12g}") for term in Polynomial.fit(pixel, wavelength_nm, degree).convert()]
        if np.abs(Polynomial(terms)(pixel) - wavelength_nm).max() <= FIT_PX * np.diff(wavelength_nm).min():
            return {"polynomial_nm": terms}
    return {"table_nm": wavelength_nm.tolist()}


def _full_scale(peak: float) -> float | None:
    """The full scale of a converter, if the peak sits on one; else that of 16 bits, if they would hold it."""
    if not 255 < peak <= 2**16 - 1:
        return None
    return peak if peak + 1 in (2**12, 2**14, 2**15) else 2**16 - 1


def write_draft(
    recordings: Sequence[tuple[str, Recording]], out: Path, columns: str | None = None
) -> list[Path]:
    """Write a commented instrument file for these named recordings, and give the tables that it names.

    Long wavelength tables go into CSV files beside `out`, which is the only file that may be replaced.
    `columns` is the choice of shots and darks that the recordings were read with, which the file keeps.
    """
    tables: SideTables = {}
    text = _commented_toml(recordings, out, tables)
    if columns:
        choice = json.dumps(columns, ensure_ascii=False)
        text = f"# The columns of a file that are shots and darks.\nfile_columns = {choice}\n\n{text}"
    with written(tables), draft_of(out) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")
    return list(tables)


def _commented_toml(recordings: Sequence[tuple[str, Recording]], out: Path, tables: SideTables) -> str:
    """The text of `out`. The wavelength tables that it names are added to `tables`."""
    first = recordings[0][1]
    instrument = draft_instrument(first)
    for name, recording in recordings[1:]:
        described = instrument.model_copy(update={"name": recordings[0][0]})
        match_recording(recording, described, f"{name} does not belong with the first file")
    if matching_preset(first):
        return (
            "# The files have the axis of this preset. Keys that you add here replace its keys.\n"
            f'extends = "{instrument.name}"\n'
        )
    instrument = draft_instrument([recording for _, recording in recordings])
    full, known = instrument.saturation, instrument.wavelengths_known
    return _TEMPLATE.format(
        cleaned=json.dumps(instrument.chain.denoise),
        normalize=instrument.chain.normalize,
        level=instrument.file_level,
        saturation=f"saturation = {full:.0f}" if full else "# saturation = 65535",
        wavelengths="" if known else _NO_WAVELENGTHS,
    ) + "".join(_channel_toml(channel, out, tables) for channel in instrument.channels)


def _width_if_wide_nm(channel: Channel, values: Floats) -> float | None:
    fwhm_nm = sharp_width_nm(channel, values)
    return fwhm_nm if fwhm_nm > WIDE * channel.resolution_nm else None


def _channel_toml(channel: Channel, out: Path, tables: SideTables) -> str:
    axis = f"polynomial_nm = {json.dumps(channel.polynomial_nm)}  # by pixel from 0, constant term first"
    if channel.table_nm:
        axis = f"table_nm = {json.dumps(channel.table_nm)}"
        if len(channel.table_nm) > INLINE_PX and (out.is_file() or not out.exists()):  # not a pipe
            name = add_wavelengths(tables, out, channel.name, channel.table_nm)
            span = f"{channel.table_nm[0]:.1f} to {channel.table_nm[-1]:.1f} nm"
            axis = f"table_nm = {json.dumps(name, ensure_ascii=False)}  # {span}"
    full = f"saturation = {channel.saturation:.0f}  # from flat tops\n" if channel.saturation else ""
    width = "Measured on the files.\n" if channel.fwhm_nm else "Three pixels are assumed.\n# "
    return f"""
[channels.{channel.name}]
pixels = {channel.pixels}
{full}# A sharp line's width at half height. {width}fwhm_nm = {channel.resolution_nm:.3g}
{axis}
"""


_NO_WAVELENGTHS = """
# The files have no wavelengths, so the axis below only counts pixels.
# `shotline instrument calibrate` finds the real one.
wavelengths_known = false
"""

_TEMPLATE = """\
# Drafted from sample files. Check `medium`, `file_level` and `saturation`, which files seldom state.

# Whether the wavelengths are in "air" or "vacuum".
medium = "air"

# What has been done to a file that does not say: "raw", "dark-subtracted" or "calibrated".
file_level = "{level}"

# The raw count at which a pixel is full, in channels that state none. Models take such a pixel as a
# lower bound. Unless the files had a line with a flat top, this is a guess: draft from your brightest files.
{saturation}
{wavelengths}
# Shots at the start of a burst that only remove dust. They stay out of its mean.
cleaning_shots = 0

# Ranges to leave out, in nm.
# masks_nm = [[0, 200]]

# Models to run when no --model is given.
# models = ["my-model.npz"]

[chain]
denoise = {cleaned}
remove_continuum = {cleaned}
smoothness = 1e5  # higher makes the continuum stiffer
asymmetry = 0.01  # lower keeps it further below the lines
normalize = "{normalize}"  # for the models that you train: "l2", "total", "channel-sum" or "none"

[drift]
# What each shot measures its drift against: "none", a spectrum file, or "rock" for a simulated basalt.
reference = "none"
"""
