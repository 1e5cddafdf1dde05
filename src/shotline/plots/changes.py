"""What reprocessing changed, as a picture."""

import numpy as np
from matplotlib.figure import Figure

from shotline.archiving.changes import Changes

MAX_ROWS = 24


def draw_changes(changes: Changes) -> Figure:
    """A row for each quantity of bursts and of posteriors: both values burst by burst, and their change."""
    drawn = [each for each in changes.changes.values() if each.points][:MAX_ROWS]
    figure = Figure(figsize=(11, 0.6 + 2.3 * len(drawn)), layout="constrained")
    figure.suptitle(f"{changes.bursts:,} bursts before and after reprocessing")
    for row, change in enumerate(drawn):
        values, moved = (figure.add_subplot(len(drawn), 2, 2 * row + column) for column in (1, 2))
        burst, before, after, known = np.array(change.points, dtype=np.float64).T
        for name, series, style in ("known", known, "k_"), ("before", before, "C0o"), ("after", after, "C1."):
            if np.isfinite(series).any():
                values.plot(burst, series, style, label=name, mfc="none" if name == "before" else None)
        values.legend(frameon=False, ncols=3, loc="lower right", bbox_to_anchor=(1, 0.97), columnspacing=0.5)
        values.set_title(f"{change.quantity}, {change.type}", loc="left", parse_math=False)
        values.set_ylabel(change.unit, parse_math=False)
        values.set_xlabel("burst" if change.stride == 1 else f"burst (one in {change.stride})")
        values.locator_params(axis="x", integer=True)
        if not change.difference.count:
            moved.set_axis_off()
            moved.text(0.5, 0.5, "No burst has a value in both runs", ha="center", color="0.4")
            continue
        moved.axhline(0, color="0.7", lw=0.8)
        moved.plot(before, after - before, "C1.")
        moved.set_xlabel(f"before, {change.unit}".strip(", "), parse_math=False)
        moved.set_ylabel("after − before")
    return figure
