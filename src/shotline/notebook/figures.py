"""One way to draw whatever the other functions give."""

from collections.abc import Iterable, Mapping
from io import BytesIO
from pathlib import Path
from typing import cast

from matplotlib.figure import Figure

from shotline.archiving.maps import Map
from shotline.daemon.protocol.results import Result
from shotline.instruments.recording import Recording
from shotline.kernels.steps import Stage
from shotline.models.mcmc.posterior import Posterior
from shotline.plots import save
from shotline.plots.corner import corner_figure
from shotline.plots.lines import draw_lines
from shotline.plots.maps import draw_map
from shotline.plots.recording import draw_recording
from shotline.plots.results import draw_results
from shotline.plots.stages import draw_stages
from shotline.spectrometer.identify import Survey


def plot(
    subject: Iterable[Result]
    | Recording
    | Stage
    | Mapping[str, Stage]
    | Posterior
    | Map
    | Survey
    | list[Survey],
    out: str | Path | None = None,
) -> Figure:
    """A figure of results, a recording, the stages of preprocessing, labelled peaks, a posterior or a map.

    Args:
        subject: what `predict`, `read_recording`, `preprocess`, `identify`, `Archive.posterior` or
            `make_map` gave. Results are drawn by burst, with any known values, or shot by shot if they are
            of one burst.
        out: a .png, .svg or .pdf file to save it in.

    Returns:
        The matplotlib figure, which a notebook shows. It opens no window.
    """
    if isinstance(subject, Recording):
        figure = draw_recording("recording", subject)
    elif isinstance(subject, Stage):
        figure = draw_stages({"stage": subject})
    elif isinstance(subject, Mapping):
        figure = draw_stages(subject)
    elif isinstance(subject, Posterior):
        figure = corner_figure(subject)
    elif isinstance(subject, Map):
        figure = draw_map(subject)
    elif isinstance(subject, Survey):
        figure = draw_lines([subject])
    elif isinstance(subject, list) and subject and isinstance(subject[0], Survey):
        figure = draw_lines(cast("list[Survey]", subject))
    else:
        figure = draw_results(cast("Iterable[Result]", subject))
    if out:
        save(figure, Path(out))

    def as_png() -> bytes:
        figure.savefig(image := BytesIO(), format="png")
        return image.getvalue()

    vars(figure)["_repr_png_"] = as_png  # Jupyter shows a figure by itself only once pyplot is imported
    return figure
