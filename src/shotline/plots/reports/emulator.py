"""An emulator's report: its design, its errors, and how well it recovers known parameters."""

from pathlib import Path

import numpy as np

from shotline.emulating.study import Study, recovery
from shotline.flags import Flag
from shotline.plots import emulator as figures
from shotline.plots.corner import KEY
from shotline.plots.reports.page import Page

FLAGS = {flag: flag.meaning for flag in (Flag.STUCK, Flag.DEADLINE, Flag.AT_BOUND, Flag.POOR_FIT)}


def write_report(study: Study, path: Path, ends: figures.Ends = ()) -> None:
    """`ends` are pure targets, each a truth (p,) with its posterior."""
    page = Page(f"Emulator: {study.design.name}")
    page.paragraph(
        "All spectra here are simulated. The figures say how well the emulator stands in for its forward "
        "model, and nothing about how well that model matches a measurement.",
        "bad",
    )
    page.paragraph(
        f"{study.model.manifest.description} A spectrum has {study.features.shape[1]:,} bins. The test runs "
        f"had noise of precision {study.design.noise_precision:g} added before their posteriors were drawn."
    )
    _validation(page, study, ends)
    page.section("Design")
    page.figure(
        figures.draw_examples(study),
        "Three training spectra, and their places in the training design (grey). The log scale is "
        f"arcsinh(intensity / {study.model.settings.floor:.3g}), which turns linear below that floor.",
    )
    page.section("Components")
    page.figure(
        figures.draw_components(study),
        "The first components, and their weights against each parameter. Training runs are grey, and test "
        "runs, without noise, are black.",
    )
    _errors(page, study)
    _posteriors(page, study, ends)
    page.write(path)


def _validation(page: Page, study: Study, ends: figures.Ends) -> None:
    page.section("Validation")
    sets = {"test runs": list(zip(study.test_points, study.posteriors, strict=True))}
    if ends:
        sets["pure targets"] = list(ends)
    groups = [("", 1), *((f"{len(pairs)} {name}", 3) for name, pairs in sets.items())]
    rows = {each.name: [f"{each.name} {each.unit and f'({each.unit})'}"] for each in study.design.parameters}
    for pairs in sets.values():
        truths, posteriors = zip(*pairs, strict=True)
        for name, found in recovery(list(posteriors), np.array(truths)).items():
            rows[name] += [f"{found['mae']:.3g}", f"{found['worst']:.3g}", f"{found['coverage']:.0%}"]
    columns = ["mean absolute error", "worst error", "90% interval holds the truth"]
    page.table(["parameter", *columns * len(sets)], rows.values(), groups=groups)
    page.paragraph("Errors are those of the posterior mean. The fit saw none of these spectra.", "note")
    raised = [[each.summary()["flags"] for _, each in pairs] for pairs in sets.values()]
    counts = {flag: [sum(flag in flags for flags in each) for each in raised] for flag in FLAGS}
    page.table(
        ["posterior flag", *sets],
        [
            [
                f"{flag}: {meaning}",
                *(f"{n} of {len(each)}" for n, each in zip(counts[flag], raised, strict=True)),
            ]
            for flag, meaning in FLAGS.items()
        ],
        ["bad" if any(each) else "plain" for each in counts.values()],
    )


def _errors(page: Page, study: Study) -> None:
    page.section("Emulator error")
    kinds = {"% of log intensity": study.percent_errors, "log scale × 100": 100 * study.errors}
    sizes = {name: np.abs(values) for name, values in kinds.items() if values is not None}
    page.table(
        ["absolute error", "median", "99th percentile", "largest", "tests within ±1 at 99% of wavelengths"],
        [
            [
                name,
                *(f"{each:.3g}" for each in np.quantile(size, (0.5, 0.99, 1))),
                f"{((size <= 1).mean(axis=1) >= 0.99).sum()} of {len(size)}",
            ]
            for name, size in sizes.items()
        ],
    )
    page.paragraph(
        "The difference on the log scale has no unit. Times 100, it is the percent error of the "
        "intensity, for small errors above the floor."
        + (
            " % of log intensity is the measure of Hébert et al. It depends on the unit of intensity."
            if len(sizes) > 1
            else ""
        ),
        "note",
    )
    page.figure(
        figures.draw_errors(study),
        "The emulator against the test runs, without noise. R² is taken over the runs at each wavelength, "
        "and drawn as 0 where it is negative. The grey band spans all runs, and the one with the largest "
        "median error is orange. Below: the test design coloured by that error, over the training design.",
    )


def _posteriors(page: Page, study: Study, ends: figures.Ends) -> None:
    page.section("Recovery")
    page.figure(
        figures.draw_recovery(study),
        "Posterior means and 90% intervals against the true values, coloured by the emulator's error.",
    )
    if histograms := figures.draw_ends(study.design.parameters, ends):
        page.figure(histograms, "Posterior means of the pure targets. The truth is orange.")
    page.section("Posteriors")
    order = np.argsort(figures.median_errors(study)[0]).tolist()
    for test, kind in (order[-1], "The worst-emulated"), (order[(len(order) - 1) // 2], "A typical"):
        page.heading(f"{kind} test: run {study.design.runs + test + 1}")
        page.figure(
            figures.draw_test(study, test),
            f"The posterior, beside the spectrum and the emulator's error. {KEY} Orange: truth.",
        )
