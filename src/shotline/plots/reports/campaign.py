"""The report across targets, for a journal or for spectrum files."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from shotline.archiving.selection import Selection
from shotline.arguments import as_list
from shotline.campaign import layers, ranking
from shotline.campaign.components import LEAST_BURSTS
from shotline.campaign.contrast import Contrast, Line
from shotline.campaign.profiles import MOST_SHOTS
from shotline.campaign.summary import Campaign, Series, summarise
from shotline.campaign.targets import Point
from shotline.daemon.pipeline.novelty import NOTABLE
from shotline.errors import InputError
from shotline.flags import Flag
from shotline.instruments.description import Instrument
from shotline.instruments.readers import ReadOptions
from shotline.instruments.readers.takes import DETECT, as_instrument
from shotline.models.files import Models
from shotline.plots import shortened
from shotline.plots.campaign import MOST_NAMED, draw_loadings, draw_profile, draw_scores
from shotline.plots.reports.page import Page
from shotline.plots.reports.targets import add_rows, add_targets, burst_name, point_name
from shotline.plurals import counted, listed
from shotline.progress import Progress, no_progress

MOST_PROFILES = 8
MOST_LISTED = 5
MOST_REMARKS = 50


def report(
    spectra: str | Path | Sequence[str | Path],
    out: str | Path,
    *,
    instrument: str | Path | Instrument | None = None,
    models: Models = (),
    lines: str | Sequence[str] = (),
    sources: str | Sequence[str] = (),
    targets: str | Sequence[str] = (),
    since: int = 0,
    reading: ReadOptions = DETECT,
    progress: Progress = no_progress,
) -> Campaign:
    """Write one HTML file with targets' means, depth profiles, principal components and novel bursts.

    Args:
        spectra: a journal's folder, also while it is in use, or spectrum files or folders of them.
        out: the .html file to write.
        instrument: for files, a preset's name, a path or an `Instrument`. By default one is drafted.
        models: for files, one or several names, paths or `Model`s. By default the instrument's own.
        lines: for files, lines to measure, such as "Li 670.8".
        sources, targets: one or several to keep. By default, all.
        since: start after the result of this number.
        reading: the level, darks and layout, for files that do not state them.
        progress: called with a stage's name, its total work or None, and the work just done.

    Returns:
        The `Campaign`. Each of its `series` has one instrument's `targets`, `points`, `novel` bursts and
        `components`. Its `remarks` say what was left out.
    """
    out = Path(out)
    if out.suffix.lower() not in (".html", ".htm") or out.is_dir():
        raise InputError(f"{out}: expected the name of a file that ends in .html")
    if not out.parent.is_dir():
        raise InputError(f"{out.parent}: no such folder")
    paths = [Path(each) for each in as_list(spectra)]
    described = as_instrument(instrument) if instrument else None
    wanted = Selection(sources=as_list(sources or ()), targets=as_list(targets or ()), since=since)
    campaign = summarise(paths, described, as_list(models), as_list(lines), reading, wanted, progress)

    page = Page(f"Targets of {campaign.name}")
    for series in campaign.series:
        _add_overview(page, series)
    parts = {
        "Targets": add_targets,
        "Novelty": _add_novelty,
        "Depth profiles": _add_profiles,
        "Principal components": _add_components,
    }
    for title, add in parts.items():
        page.section(title)
        for series in campaign.series:
            if len(campaign.series) > 1:
                page.heading(f"Instrument: {_instrument(series)}")
            add(page, series)
            progress("drawing", len(parts) * len(campaign.series), 1)
    _add_notes(page, campaign)
    page.write(out)
    return campaign


def _instrument(series: Series) -> str:
    return series.instrument.name if series.instrument else "reprocessed results"


def _some(names: Sequence[str]) -> str:
    return listed((shortened(name, 40) for name in dict.fromkeys(names)), MOST_LISTED)


def _add_overview(page: Page, series: Series) -> None:
    results = [point.result for point in series.points]
    bursts, shots = counted(len(results), "burst"), counted(sum(each["shots"] for each in results), "shot")
    targets = counted(len({target.name for target in series.targets}), "target")
    said = [f"{_instrument(series)}: {targets}, {bursts}, {shots}."]
    if withheld := sum(bool(each["model"] and each["units"]) and not each["composition"] for each in results):
        said.append(f"The composition of {counted(withheld, 'burst')} is withheld.")
    elif not any(each["model"] or each["composition"] for each in results) and not any(
        p.amounts for p in series.points
    ):
        said.append("No model gave a composition, so only the spectra are compared.")
    if notable := [burst_name(each.point) for each in series.novel if each.novelty >= NOTABLE]:
        said.append(f"Unlike the rest: {_some(notable)}.")
    if coated := [p.result["target"] for p in series.points if p.layer and p.layer.kind == "coating"]:
        said.append(f"Coated: {_some(coated)}.")
    page.paragraph(" ".join(said), "good")


def _differences(contrast: Contrast) -> dict[str, str]:
    def named(lines: Sequence[Line]) -> str:
        return ", ".join(f"{line.element}\xa0{line.wavelength_nm:.1f}".strip() for line in lines) or "–"

    return {"stronger lines (nm)": named(contrast.stronger), "weaker lines (nm)": named(contrast.weaker)}


def _add_novelty(page: Page, series: Series) -> None:
    if not series.novel:
        page.paragraph(f"Novelty needs the spectra of {ranking.LEAST_BURSTS} bursts or more.", "note")
        return
    rows = []
    for rank, (point, novelty, contrast, at_surface) in enumerate(series.novel, 1):
        live = point.result.get("novelty")
        row = {
            "burst": f"{rank}. {burst_name(point)}",
            "novelty": f"{novelty:.1f}" + (" ★" if novelty >= NOTABLE else ""),
        }
        row["when shot"] = "" if live is None else f"{live:.1f}"
        rows.append(row | _differences(contrast) | {"where": "in its first shots" if at_surface else ""})
    add_rows(page, rows[:10], of_words=True)
    if rows[10:]:
        with page.folded(f"The next {len(rows[10:])}"):
            add_rows(page, rows[10:], of_words=True)
    when_shot = " “When shot” is the novelty against earlier bursts alone."
    page.paragraph(
        "Novelty is the distance to the most similar spectrum of another target, in typical such distances. "
        f"About 1 is ordinary, and from {NOTABLE:.0f} (★) a burst is worth a look. Lines are compared "
        "with the median burst's, as shares of the light."
        + (when_shot if any(row["when shot"] for row in rows) else ""),
        "note",
    )


def _finding(point: Point) -> str:
    if not (layer := point.layer):
        return "no change with depth"
    return {
        "coating": f"a coating down to shot {layer.last_shot}",
        "dust": f"dust or a thin film in the first {counted(layer.last_shot, 'shot').removeprefix('1 ')}",
        "focus": f"a jump in brightness after shot {layer.last_shot}, as from a change of focus",
        "gradual": f"a gradual change with no boundary, half of it by shot {layer.last_shot}",
    }[layer.kind]


def _most_telling_first(layer: layers.Layer | None) -> tuple[int, float]:
    return (layers.KINDS.index(layer.kind), -layer.shift) if layer else (len(layers.KINDS), 0)


def _add_profiles(page: Page, series: Series) -> None:
    judged = [point for point in series.points if point.is_judged]
    if scans := sum(Flag.SCAN in point.result["flags"] for point in series.points):
        page.paragraph(
            "Scans have no profile, since their shots lie at different places: "
            f"{counted(scans, 'burst')}. `shotline map` draws them.",
            "note",
        )
    if not judged:
        page.paragraph(f"A profile needs {layers.LEAST_SHOTS} usable shots or more at one place.", "note")
        return
    kinds = Counter(point.layer.kind if point.layer else "" for point in judged)
    page.paragraph(
        f"{counted(len(judged), 'profile')}: {kinds['coating']} with a coating, {kinds['dust']} with "
        f"dust only, {kinds['gradual'] + kinds['focus']} with another change and {kinds['']} with none."
    )
    kept = [(point, point.profile) for point in judged if point.profile]
    kept.sort(key=lambda each: _most_telling_first(each[0].layer))
    rows = [
        {"burst": burst_name(point), "finding": _finding(point), "light moved": f"{point.layer.shift:.0%}"}
        | _differences(profile.contrast)
        for point, profile in kept
        if point.layer and (point.layer.kind == "coating" or len(judged) <= MOST_PROFILES)
    ]
    if rows:
        with page.folded("Layers, against what lies beneath", len(rows) <= 20):
            add_rows(page, rows, of_words=True)
    with_curves = [(point, profile) for point, profile in kept if profile.quantities or profile.elements]
    drawn = with_curves[:MOST_PROFILES]
    for point, profile in drawn:
        page.heading(f"{burst_name(point)}: {_finding(point)}")
        page.figure(draw_profile(profile, 2 if len(drawn) <= 2 else 1), "")
    rest = (
        f" {len(drawn)} profiles are drawn, coatings first; `--target` draws others."
        if len(drawn) < len(judged)
        else ""
    )
    page.paragraph(
        "A coating is shaded orange and dust yellow. Open dots are cleaning shots, and a cross is a "
        f"shot that is withheld or only a limit. The panels show what changes most.{rest}",
        "note",
    )


def _add_components(page: Page, series: Series) -> None:
    if not (components := series.components) or not series.instrument:
        page.paragraph(f"Principal components need {LEAST_BURSTS} different spectra or more.", "note")
        return
    names = [point.result["target"] for point in series.compared]
    rows = {point: row for row, point in enumerate(series.compared)}
    labelled = [rows[each.point] for each in series.novel[:6]]
    if len(set(names)) <= MOST_NAMED:
        labelled += [names.index(name) for name in dict.fromkeys(names)]
    labels = {
        row: names[row] if len(set(names)) > 1 else point_name(series.compared[row]) for row in labelled
    }
    page.figure(
        draw_scores(components, labels),
        "Each burst's mean spectrum. Each axis names the elements whose lines grow towards its ends, "
        "and its share of the variance.",
    )
    clusters = []
    for cluster, contrast in enumerate(components.cluster_contrasts):
        own = [names[row] for row in np.flatnonzero(components.clusters == cluster)]
        clusters.append(
            {"cluster": str(cluster + 1), "bursts": str(len(own))}
            | _differences(contrast)
            | {"targets": _some(own)}
        )
    if clusters:
        add_rows(page, clusters, of_words=True)
    else:
        page.paragraph("The bursts form one cluster: no division of them is clearly better than chance.")
    grid = series.instrument.grid
    page.figure(
        draw_loadings(components, grid.wavelength_nm, grid.breaks.tolist()),
        "The loadings. A line that points up is stronger in bursts with a high score.",
    )


def _add_notes(page: Page, campaign: Campaign) -> None:
    page.section("Flags and methods")
    points = [point for series in campaign.series for point in series.points]
    flags = Counter(flag for point in points for flag in point.result["flags"])
    if raised := [flag for flag in Flag if flag in flags]:
        rows = (
            [flag, str(flags[flag]), "withheld" if flag.withholds else "given", flag.meaning]
            for flag in raised
        )
        page.table(["flag", "bursts", "numbers", "meaning"], rows, of_words=True)
    page.paragraph(
        "Means. Intervals hold 90%. The scatter between a target's points averages down, by Student's t. The "
        "model's own error is common to them and does not, so it is added in quadrature. Withheld points "
        "stay out of the mean. “<” is an upper limit for what was not detected, and “>” the lower bound of "
        "a saturated line. A mean with such a point is a bound too. A point's numbers include any coating."
    )
    page.paragraph(
        f"Layers. About the first {MOST_SHOTS:,} shots are searched. A coating is a step in the spectra that "
        "comes after the cleaning shots, fits better than any fading dust and slow trend by a log likelihood "
        f"ratio of {layers.LEAST_EVIDENCE:.0f}, and moves {layers.LEAST_SHIFT:.0%} of the light or more to "
        "other lines. One that the laser does not get through cannot be seen. Shots with no position count "
        "as one place."
    )
    if unread := sum(len(series.points) - len(series.compared) for series in campaign.series):
        page.paragraph(
            f"Left out of novelty and the components: {counted(unread, 'burst')} on titanium, with no "
            "good shot, or whose spectra the journal does not hold.",
            "note",
        )
    for remark in campaign.remarks[:MOST_REMARKS]:
        page.paragraph(remark, "note")
    if more := campaign.remarks[MOST_REMARKS:]:
        page.paragraph(f"There are {len(more)} more such remarks.", "note")
