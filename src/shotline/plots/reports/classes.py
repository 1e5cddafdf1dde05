"""The report of `model classify`."""

from itertools import pairwise
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from shotline.calibration.classes import ClassValidation, HeldOut
from shotline.models.material import UNKNOWN
from shotline.plots import BLUE
from shotline.plots.reports.page import Page

MAX_MISSES = 50
MAX_DRAWN = 12
MAX_MATRIX = 40
"""With more validated classes, the lists of classes and of misses stand for the matrix."""
PROBABILITY_EDGES = 0, 0.5, 0.7, 0.9, 0.97, 1


def write_report(found: ClassValidation, path: Path) -> None:
    data, bursts = found.data, found.bursts
    page = Page(f"Classes on {data.instrument.name}")
    is_validated = len(bursts.truth) > 0
    page.paragraph(found.summary, "good" if is_validated and bursts.right.mean() > found.commonest else "bad")
    for remark in found.remarks:
        page.paragraph(f"Note: {remark}", "note")
    if is_validated:
        _confusion(page, found)
        _misses(page, found)
        _probabilities(page, found)
    page.section("Standards")
    page.paragraph(
        f"{found.samples.sum():,} samples in {len(data.means):,} bursts, with {data.good_shots.sum():,} good "
        f"shots. The spectra are {'simulated' if data.simulated else 'measured'}."
    )
    rows = [
        [name, f"{found.samples[at]:,}", *(_share_right(each, at) for each in (bursts, found.shots))]
        for at, name in enumerate(found.model.classes)
    ]
    page.table(["Class", "Samples", "Held-out bursts right", "Held-out shots right"], rows)
    cut = f" These are the first {MAX_DRAWN}." if len(rows) > MAX_DRAWN else ""
    page.figure(
        _draw_classes(found), f"The mean clean spectrum of each class, scaled to its highest line.{cut}"
    )
    page.write(path)


def _share_right(held_out: HeldOut, label: int) -> str:
    right = held_out.right[held_out.truth == label]
    return f"{right.mean():.0%}" if len(right) else "not validated"


def _confusion(page: Page, found: ClassValidation) -> None:
    names = [*found.model.classes, UNKNOWN]
    validated = np.flatnonzero(found.samples > 1)
    if len(validated) > MAX_MATRIX:
        return
    page.section("Confusion matrix")
    page.paragraph(
        "Each sample is classed by a model that was fitted without it. A row is a true class, and a column "
        "an answer.",
        "note",
    )
    for title, held_out in ("Bursts", found.bursts), ("Single shots", found.shots):
        counts = held_out.confusion(len(names) - 1)
        answers = np.unique([*validated, *held_out.answer, len(names) - 1])
        page.heading(title)
        page.table(
            ["True class", *(names[at] for at in answers)],
            [[names[at], *(f"{n:,}" if n else "·" for n in counts[at, answers])] for at in validated],
            ["good" if counts[at, at] == counts[at].sum() else "plain" for at in validated],
        )


def _misses(page: Page, found: ClassValidation) -> None:
    names, samples, bursts = [*found.model.classes, UNKNOWN], np.unique(found.data.samples), found.bursts
    if not len(wrong := np.flatnonzero(~bursts.right)):
        return
    page.section("Misses")
    page.table(
        ["Sample", "True class", "Answer", "Probability"],
        [
            [str(samples[sample]), names[truth], names[answer], f"{probability:.2f}"]
            for sample, truth, answer, probability in zip(
                *(x[wrong[:MAX_MISSES]] for x in bursts), strict=True
            )
        ],
    )
    if len(wrong) > MAX_MISSES:
        page.paragraph(f"These are the first {MAX_MISSES} of {len(wrong):,} bursts.", "note")


def _probabilities(page: Page, found: ClassValidation) -> None:
    page.section("Probabilities")
    page.paragraph(
        "Held-out answers that name a class. An honest probability is near the share that is right. The "
        "shots of one sample are not independent tests.",
        "note",
    )
    rows = []
    for title, held_out in ("Bursts", found.bursts), ("Single shots", found.shots):
        stated, named = held_out.probability, held_out.answer < len(found.model.classes)
        for low, high in pairwise(PROBABILITY_EDGES):
            if (own := named & (low < stated) & (stated <= high)).any():
                shares = f"{stated[own].mean():.0%}", f"{held_out.right[own].mean():.0%}"
                rows.append([title, f"{low:g} to {high:g}", f"{own.sum():,}", *shares])
    page.table(["Of", "Probability", "Answers", "Mean probability", "Right"], rows)


def _draw_classes(found: ClassValidation) -> Figure:
    classes, grid = found.model.classes[:MAX_DRAWN], found.data.instrument.grid
    figure = Figure(figsize=(11, 0.7 + 0.9 * len(classes)), layout="constrained")
    panels = figure.subplots(len(classes), sharex=True, squeeze=False)[:, 0]
    for label, (name, axes) in enumerate(zip(classes, panels, strict=True)):
        mean = found.data.means[found.model.arrays["labels"] == label].mean(axis=0)
        for first, end in pairwise(grid.edges):
            axes.plot(grid.wavelength_nm[first:end], mean[first:end] / mean.max(), lw=0.7, color=BLUE)
        axes.set_title(name[:60], loc="right", size=10, y=0.6)
        axes.set_yticks([])
        axes.spines[["top", "right", "left"]].set_visible(False)
    panels[-1].set_xlabel("wavelength, nm")
    return figure
