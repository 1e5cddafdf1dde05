"""Commands that describe an instrument, and calibrate its wavelengths and response."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

from shotline.cli.display import notice, plain, print_json, stages
from shotline.cli.options import (
    Columns,
    FileAxis,
    FileLevel,
    Files,
    InstrumentName,
    Json,
    ShotsIn,
    read_options,
    span_nm,
)
from shotline.errors import InputError

Out = Annotated[Path, Option(metavar="NEW.toml", help="The file to write. It extends the instrument.")]


def init(
    files: Files,
    out: Annotated[Path, Option(metavar="I.toml", help="The instrument file to write.")],
    shots_in: ShotsIn = None,
    columns: Columns = None,
    axis: FileAxis = None,
    force: Annotated[bool, Option("--force", help="Overwrite the file if it exists.")] = False,
) -> None:
    """Write a commented instrument file from sample files, with any long wavelength tables beside it."""
    from shotline.instruments.draft import write_draft
    from shotline.instruments.readers.registry import read_recordings

    if out.resolve() in {file.resolve() for file in files}:
        raise InputError(f"{out} is one of the sample files. Give --out another name")
    if out.exists() and out.stat().st_size and not force:
        raise InputError(f"{out} exists, and may hold your edits. Give --force to overwrite it")
    recordings = [
        (name, found)
        for name, found, _ in read_recordings(files, shots_in=shots_in, columns=columns, axis=axis)
    ]
    written = ", ".join(map(str, [out, *write_draft(recordings, out, columns)]))
    notice(f"wrote {written}. Read the comments, then run: shotline serve --instrument {out}")


def calibrate(
    files: Files,
    instrument: InstrumentName,
    out: Out,
    elements: Annotated[
        str, Option(metavar="Si,Ti,...", help="The elements that shine in the spectrum.", show_default=False)
    ] = "",
    pairs: Annotated[
        list[str] | None,
        Option(
            "--pair",
            metavar="PIXEL=NM",
            help="A peak and its line, as 812=Mg279.55, or a CSV of them. May repeat. "
            "`inspect --plot` numbers the peaks.",
        ),
    ] = None,
    ranges: Annotated[
        list[str] | None,
        Option(
            "--range",
            metavar="LOW-HIGH",
            help="A channel's ends in nm, to within 5. One for each channel. Default: the instrument's axis.",
        ),
    ] = None,
    plot: Annotated[Path | None, Option(metavar="OUT.png", help="Draw the lines and residuals.")] = None,
    level: FileLevel = None,
    shots_in: ShotsIn = None,
    columns: Columns = None,
    axis: FileAxis = None,
    as_json: Json = False,
) -> None:
    """Fit each channel's wavelengths to a spectrum of known elements, or to peaks that you name."""
    from shotline.instruments.extension import check_new
    from shotline.spectrometer.channel_fit import write_calibration
    from shotline.spectrometer.wavelengths import calibrate

    check_new(out)
    ranges_nm, reading = (
        [span_nm(text) for text in ranges or ()],
        read_options(level, shots_in, columns, axis),
    )
    with stages() as progress:
        spectrum, fits = calibrate(
            files,
            instrument,
            elements,
            pairs=pairs or (),
            ranges_nm=ranges_nm,
            reading=reading,
            progress=progress,
        )
    if plot:
        from shotline.plots import save
        from shotline.plots.wavelengths import calibration_figure

        save(calibration_figure(spectrum, fits), plot)
    tables = write_calibration(out, instrument, fits)
    for fit in fits:
        if as_json:
            print_json(fit.report())
        else:
            print(*map(plain, _describe(fit.report())), sep="\n  ")
    notice(f"wrote {', '.join(map(str, [out, *tables]))}")


def response(
    files: Files,
    instrument: InstrumentName,
    out: Out,
    lamp: Annotated[
        Path | None, Option(metavar="FILE", help="The lamp's known spectrum: two columns, the first in nm.")
    ] = None,
    lamp_units: Annotated[
        Literal["energy", "photons"], Option(help="What --lamp gives for each nm. Certificates give energy.")
    ] = "energy",
    kelvin: Annotated[float | None, Option(metavar="K", help="Take the lamp as a black body.")] = None,
    level: FileLevel = None,
    shots_in: ShotsIn = None,
    columns: Columns = None,
    axis: FileAxis = None,
    as_json: Json = False,
) -> None:
    """Derive each pixel's gain from a measured lamp of known spectrum."""
    from shotline.instruments.extension import write_gain
    from shotline.instruments.files import load_instrument
    from shotline.spectrometer.response import gain_report, measure_response

    described, reading = load_instrument(instrument), read_options(level, shots_in, columns, axis)
    gain = measure_response(
        files, described, lamp=lamp, lamp_units=lamp_units, kelvin=kelvin, reading=reading
    )
    write_gain(out, instrument, gain)
    for report in gain_report(gain, described):
        if as_json:
            print_json(report)
            continue
        parts = ["gain {:.3g} to {:.3g}".format(*report["gain"])] if report["gain"] else []
        if report["blind_nm"]:
            parts.append(f"no gain (saturated, dim or outside the lamp) at {_spans(report['blind_nm'])}")
        print(plain(f"{report['channel']}: {'; '.join(parts)}"))
    notice(f"wrote {out}")


def _spans(spans_nm: Iterable[Sequence[float]]) -> str:
    return ", ".join(f"{low:.1f} to {high:.1f} nm" for low, high in spans_nm)


def _describe(report: dict[str, Any]) -> list[str]:
    if not report["calibrated"]:
        return ["{channel}: impossible to calibrate, and left as it was: {reason}".format(**report)]
    terms = ", ".join(f"{term:.10g}" for term in report["polynomial_nm"] or ())
    lines = [
        f"{report['channel']}: {report['lines']} lines from {_spans([report['range_nm']])}, "
        f"rms {report['rms_nm']:.4f} nm ({report['rms_px']:.2f} pixel)",
        f"polynomial_nm = [{terms}]" if terms else "written as a table, with a smooth correction",
    ]
    if report["impossible_nm"]:
        lines.append(
            f"{_spans(report['impossible_nm'])}: no lines matched, impossible to calibrate, not fitted"
        )
    for pair in report.get("pairs", ()):
        lines.append("{pair}: peak at {peak_nm:.3f} nm, {residual_px:+.2f} pixel".format(**pair))
    if report.get("extrapolated_nm"):
        lines.append(f"{_spans(report['extrapolated_nm'])}: extrapolated from the pairs, and less certain")
    if report.get("remark"):
        lines.append(report["remark"])
    return lines


COMMANDS = init, calibrate, response
