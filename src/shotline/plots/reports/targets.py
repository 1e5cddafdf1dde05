"""A campaign's report: the part on targets and their points."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from shotline.campaign.origins import OF_FILES
from shotline.campaign.summary import Series
from shotline.campaign.targets import Amount, Point, Target
from shotline.daemon.protocol.results import class_of, iso_time, meta_of
from shotline.models.material import RELATIVE
from shotline.plots import shortened
from shotline.plots.campaign import draw_targets
from shotline.plots.reports.page import Page
from shotline.plurals import counted

MOST_TARGETS = 2000
MOST_POINTS = 3000
MOST_POINTS_EACH = 200
MOST_PANELS = 15
MOST_META = 12
MOST_OPEN = 3
FIRST_COLUMNS, LATER_COLUMNS = 8, 10
Row = dict[str, str]


def add_rows(page: Page, rows: Sequence[Row], of_words: bool = False) -> None:
    """A table with those columns that any row fills."""
    columns = [key for key in {key: None for row in rows for key in row} if any(row.get(key) for row in rows)]
    page.table(columns, ([row.get(key, "") for key in columns] for row in rows), of_words=of_words)


def burst_name(point: Point) -> str:
    target, own = point.result["target"], point_name(point)
    return own if own.startswith(target) else f"{target} {own}"


def point_name(point: Point) -> str:
    return shortened(str(meta_of(point.result).get("point", f"#{point.result['seq']}")), 40)


def _add_amounts(page: Page, rows: Sequence[Row], units: Mapping[str, str]) -> None:
    """The first quantities stand with all else, and the rest in tables of their own, so that each fits."""
    keys, lead = [f"{name} {unit}" for name, unit in units.items()], next(iter(rows[0]))
    add_rows(page, [{key: row[key] for key in row if key not in keys[FIRST_COLUMNS:]} for row in rows])
    for start in range(FIRST_COLUMNS, len(keys), LATER_COLUMNS):
        add_rows(
            page,
            [{key: row.get(key, "") for key in (lead, *keys[start : start + LATER_COLUMNS])} for row in rows],
        )


def add_targets(page: Page, series: Series) -> None:
    """Each model's targets stand apart, since two models' numbers are never averaged."""
    by_model: dict[str | None, list[Target]] = {}
    for target in series.targets:
        by_model.setdefault(target.points[0].result["model"], []).append(target)
    for model, targets in by_model.items():
        if len(by_model) > 1:
            page.heading(f"With the model {model}" if model else "With no model")
        if len(targets) > MOST_TARGETS:
            page.paragraph(
                f"These are the first {MOST_TARGETS} of {len(targets)} targets. `export` has all.", "note"
            )
        targets = targets[:MOST_TARGETS]
        units = {name: t.units[name] for t in targets for name in t.means}
        detected = {name for t in targets for name, mean in t.means.items() if mean.bound != "<"}
        if drawn := [name for name in units if name in detected][:MOST_PANELS]:
            page.figure(
                draw_targets(targets, {name: units[name] for name in drawn}),
                "Each target's points (dots), and their mean (stroke) with its 90% interval (bar). "
                "A triangle is an upper limit, or the lower bound of a saturated line.",
            )
        sources = len({target.source for target in series.targets}) > 1
        rows = [_target_row(number, each, units, sources) for number, each in enumerate(targets, 1)]
        with page.folded(f"Means of {counted(len(targets), 'target')}", len(targets) <= 60):
            _add_amounts(page, rows, units)
            _explain_scales(page, targets, units)
        with page.folded("Points of each target", len(targets) <= MOST_OPEN):
            _add_points(page, series, targets, units)


def _explain_scales(page: Page, targets: Sequence[Target], units: Mapping[str, str]) -> None:
    if any("left_out" in point.result for target in targets for point in target.points):
        page.paragraph(
            "The major oxides are scaled to a total of 100, without water or other anions.", "note"
        )
    if any(unit.endswith(RELATIVE) for unit in units.values()):
        page.paragraph(
            "No standard fixes the scale of what is relative: compare it only from target to target.", "note"
        )


def _target_row(number: int, target: Target, units: Mapping[str, str], with_source: bool) -> Row:
    points = target.points
    row = {
        "target": f"{number}.\xa0{shortened(target.name, 40)}",
        "source": target.source if with_source else "",
    }
    row["points"] = str(len(points))
    for name, unit in units.items():
        mean = target.means.get(name)
        part = f" ({mean.points}\xa0of\xa0{len(points)})" if mean and mean.points < len(points) else ""
        row[f"{name} {unit}"] = _amount(mean) + part if mean else "–"
    labels = [_labels(point, with_probability=False) for point in points]
    row |= {key: _tally((each[key] for each in labels), len(points)) for key in labels[0]}
    if not units:
        row["elements"] = _elements(points)
    row["flags"] = _tally((flag for point in points for flag in point.result["flags"]), len(points))
    return row


def _add_points(page: Page, series: Series, targets: Sequence[Target], units: Mapping[str, str]) -> None:
    novelties = dict(zip(series.compared, series.novelties, strict=True))
    clusters = (
        dict(zip(series.compared, series.components.clusters, strict=True)) if series.components else {}
    )
    is_clustered, room = any(clusters.values()), MOST_POINTS
    for number, target in enumerate(targets, 1):
        if room <= 0:
            page.paragraph("The other targets' points are left out. `--target` shows them.", "note")
            break
        shown, rows = target.points[:MOST_POINTS_EACH], []
        room -= len(shown)
        for point in shown:
            result, novelty = point.result, novelties.get(point)
            row = {
                "burst": point_name(point),
                "time (UTC)": iso_time(result["time"])[:19].replace("T", " ").replace("-", "\u2011")
                if result["source"] != OF_FILES
                else "",
            }
            row["good shots"] = f"{result['good_shots']}\xa0of\xa0{result['shots']}"
            absent = "withheld" if result["model"] and not result["composition"] else "–"
            row |= {
                f"{n} {unit}": _amount(point.amounts[n]) if n in point.amounts else absent
                for n, unit in units.items()
            }
            row |= _labels(point, with_probability=True)
            row["novelty"] = "" if novelty is None else f"{novelty:.1f}"
            row["cluster"] = str(clusters[point] + 1) if is_clustered and point in clusters else ""
            rows.append(row | {"flags": " ".join(result["flags"])})
        if len(target.points) > 1 and target.means:
            means = {f"{name} {units[name]}": mean for name, mean in target.means.items()}
            rows.append({"burst": "mean"} | {key: _amount(mean) for key, mean in means.items()})
            scatters = {key: _number(mean.scatter) for key, mean in means.items() if mean.scatter is not None}
            rows.append({"burst": "scatter (sd)"} | scatters)
        with page.folded(
            f"{number}. {target.name}: {counted(len(target.points), 'point')}", len(targets) <= MOST_OPEN
        ):
            _add_amounts(page, rows, units)
            if len(shown) < len(target.points):
                page.paragraph(f"The first {len(shown)} points are listed. The mean is of all.", "note")
            page.paragraph(f"Elements found: {_elements(target.points) or 'none'}.", "note")
            _add_housekeeping(page, shown)


def _elements(points: Sequence[Point]) -> str:
    return " ".join(dict.fromkeys(element for point in points for element in point.result["elements"]))


def _add_housekeeping(page: Page, points: Sequence[Point]) -> None:
    """What all points share stands in a sentence, and the rest in a table."""
    metas = [
        {
            key: f"{value:.10g}" if isinstance(value, float) else str(value)
            for key, value in meta_of(point.result).items()
        }
        for point in points
    ]
    shared = {key: value for key, value in metas[0].items() if all(each.get(key) == value for each in metas)}
    if shared:
        listed = "; ".join(f"{key} = {shortened(value, 80)}" for key, value in shared.items())
        page.paragraph(f"Housekeeping: {listed}.", "note")
    varying = dict.fromkeys(key for each in metas for key in each if key not in (*shared, "point"))
    if keys := list(varying)[:MOST_META]:
        cells = ([shortened(each.get(key, ""), 40) for key in keys] for each in metas)
        page.table(["burst", *keys], ([point_name(p), *own] for p, own in zip(points, cells, strict=True)))


def _labels(point: Point, with_probability: bool) -> Row:
    named = {"class": class_of(point.result), "most like": point.result.get("material")}
    row = {
        key: each["name"] + (f" ({each['probability']:.2f})" if with_probability else "") if each else ""
        for key, each in named.items()
    }
    return row | {"depth": point.layer.kind if point.layer else ""}


def _tally(words: Iterable[str], points: int) -> str:
    counts = Counter(filter(None, words)).most_common()
    return ", ".join(word if count == points else f"{word}\xa0({count})" for word, count in counts)


def _amount(amount: Amount) -> str:
    """With its interval as ±, or as its ends where it is lopsided."""
    if amount.bound or amount.low is None or amount.high is None:
        return f"{amount.bound}{_number(float(f'{amount.value:.3g}'))}"
    down, up = amount.value - amount.low, amount.high - amount.value
    if not up + down > 0:
        return _number(amount.value)
    decimals = int(np.clip(1 - np.floor(np.log10(max(up, down))), 0, 12))
    form = f".{decimals}f" if decimals < 6 and abs(amount.value) < 1e6 else ".3g"
    if abs(up - down) > 0.25 * max(up, down):
        return f"{amount.value:{form}} ({amount.low:{form}}\xa0to\xa0{amount.high:{form}})"
    return f"{amount.value:{form}}\xa0±\xa0{max(up, down):{form}}"


def _number(value: float) -> str:
    return f"{value:.0f}" if 100 <= abs(value) < 1e6 else f"{value:.3g}"
