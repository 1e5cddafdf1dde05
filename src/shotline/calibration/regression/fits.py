"""What a regression method gives: a fit for each value of the setting that is tuned."""

from dataclasses import dataclass, field

from shotline.arrays import Floats
from shotline.models.regression.heads import HEADS, Head


@dataclass(frozen=True, eq=False)
class Fit:
    """Scores `x @ weights.T + intercept`, with weights (scores, features), and a head that combines them.

    Attributes:
        setting: the number that was tuned, which `Method.tuned` names.
        arrays: the head's, each with the outputs as its first axis.
    """

    setting: float
    weights: Floats
    intercept: Floats
    head: Head
    arrays: dict[str, Floats]

    def predict(self, x: Floats) -> Floats:
        """(rows, outputs)."""
        return HEADS[self.head].apply(x @ self.weights.T + self.intercept, self.arrays)


@dataclass(frozen=True, eq=False)
class Fits:
    """A `Fit` for each setting, simplest first. Every array has the settings as its first axis."""

    settings: Floats
    weights: Floats
    intercepts: Floats
    head: Head = "linear"
    arrays: dict[str, Floats] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.settings)

    def __getitem__(self, at: int) -> Fit:
        arrays = {name: each[[at]] for name, each in self.arrays.items()}
        return Fit(self.settings[at].item(), self.weights[at], self.intercepts[at], self.head, arrays)

    def predict(self, x: Floats) -> Floats:
        """(rows, settings, outputs). The head takes the settings for so many outputs."""
        scores = x @ self.weights.reshape(-1, x.shape[1]).T + self.intercepts.ravel()
        return HEADS[self.head].apply(scores, self.arrays).reshape(len(x), len(self), -1)


def linear_fits(settings: Floats, weights: Floats, x: Floats, y: Floats) -> Fits:
    """With these weights (settings, outputs, features), each passes through the means of x and y."""
    return Fits(settings, weights, y.mean(axis=0) - weights @ x.mean(axis=0))
