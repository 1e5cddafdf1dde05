"""What a model file says about itself."""

from itertools import takewhile
from typing import Literal

from pydantic import Field, JsonValue

from shotline.instruments.description import ChainSettings
from shotline.instruments.recording import Normalization
from shotline.settings import Settings

FORMAT = 2
MAX_OUTPUTS = 128


class Output(Settings):
    """A quantity that a model gives."""

    name: str = Field(min_length=1, max_length=100)
    unit: str = Field("", max_length=100)


class Manifest(Settings):
    """The JSON part of a model file.

    Attributes:
        kind: that of one of the classes in `files.KINDS`, which is checked on saving and on loading.
        chain: how the training spectra were cleaned, or None if another tool cleaned them.
        validation: for each output, errors on samples that the fit never saw.
        settings: what only this kind of model needs.
    """

    format: Literal[1, 2] = 2
    name: str
    kind: str = Field(min_length=1, max_length=100)
    method: str
    instrument: str
    outputs: tuple[Output, ...] = Field(min_length=1, max_length=MAX_OUTPUTS)
    normalize: Normalization
    chain: ChainSettings | None = None
    trained_on: Literal["simulated", "measured", "unknown"]
    description: str = ""
    validation: dict[str, dict[str, float]] = Field(default_factory=dict)
    settings: dict[str, JsonValue] = Field(default_factory=dict)

    def scaled_to(self, name: str) -> float | None:
        """The total to which this output is scaled with its like, or None if it stands alone."""
        # A physics model lists its majors, then the plasma's parameters, and then any minors.
        majors = takewhile(lambda output: output.unit == "wt%", self.outputs)
        by_weight = any(output.name == name for output in majors)
        return 100.0 if self.kind == "physics" and by_weight else None
