"""The stages of preprocessing, as a picture."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from shotline.errors import InputError
from shotline.kernels.steps import Stage
from shotline.plots import BLUE, ORANGE


def draw_stages(stages: Mapping[str, Stage]) -> Figure:
    """The shots' mean at each stage, one below another. The continuum lies on what it was fitted to."""
    if not stages or not all(isinstance(stage, Stage) for stage in stages.values()):
        raise InputError("found a dict, expected the stages from `preprocess` or a list of results")
    count = len(stages.keys() - {"continuum"})
    figure = Figure(figsize=(11, 0.5 + 1.7 * count), layout="constrained")
    panels = iter(figure.subplots(count, sharex=True, squeeze=False)[:, 0])
    for name, stage in stages.items():
        if name != "continuum":
            axes = next(panels)
            axes.set_title(name.replace("_", " "), loc="left", fontsize="medium")
        _draw(axes, stage, ORANGE if name == "continuum" else BLUE, name)
        if name == "continuum":
            axes.legend(handles=axes.lines[-1:], frameon=False)
    axes.set_xlabel("wavelength, nm")
    return figure


def _draw(axes: Axes, stage: Stage, colour: str, label: str) -> None:
    mean = np.atleast_2d(stage.intensity).mean(axis=0)
    x, y = (np.insert(values, stage.edges[1:-1], np.nan) for values in (stage.wavelength_nm, mean))
    axes.plot(x, y, color=colour, lw=0.6 if colour == BLUE else 1.2, label=label)
