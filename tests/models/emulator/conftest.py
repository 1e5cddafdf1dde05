import numpy as np
import pytest
from scipy.stats import qmc

from shotline.models.emulator.fit import fit_emulator
from shotline.models.emulator.surrogate import normal_log_density
from shotline.models.mcmc.parameter import Parameter, from_unit

PARAMETERS = (
    Parameter(name="share", low=0, high=100, unit="%", natural_bounds=True),
    Parameter(name="temperature", low=0.5, high=1.5, unit="eV"),
    Parameter(name="density", low=-7, high=-4),
)
BINS = 600


def spectra(theta, material=0):
    """The logarithm of 40 Lorentzian lines of two elements, (n, BINS)."""
    centres, energies, powers = np.random.default_rng(material).uniform((0, 0.5, 0.1), (1, 4, 0.6), (40, 3)).T
    share, temperature, density = np.atleast_2d(theta).T[:, :, None]
    amounts = np.where(np.arange(40) % 2, share, 100 - share) / 100 + 0.2
    heights = amounts * np.exp(energies * (1 - 1 / temperature)) * 10 ** ((density + 5.5) * powers)
    return np.log(0.05 + heights @ (1 / (1 + ((np.linspace(0, 1, BINS) - centres[:, None]) / 0.004) ** 2)))


def uneven_noise(rng, count):
    """Ten times louder in some bins than in others, with a common offset and a tilt."""
    axis = np.linspace(-1, 1, BINS)
    white = rng.normal(size=(count, BINS)) * 0.06 * 10 ** (0.5 * np.sin(9 * axis))
    return white + rng.normal(0, 0.03, (count, 1)) + rng.normal(0, 0.02, (count, 1)) * axis


class Toy:
    """An emulator with the forward model and the noise that it was told of."""

    spectra = staticmethod(spectra)
    parameters = PARAMETERS

    def __init__(self, white, forward=spectra, runs=150):
        self.forward = forward
        self.design = from_unit(PARAMETERS, qmc.LatinHypercube(3, seed=0).random(runs))
        self.features = forward(self.design)
        if white:
            sd = (self.features - self.features.mean(axis=0)).std() / 5
            self.noise = lambda rng, count: rng.normal(0, sd, (count, BINS))
            self.options = {"noise_precision": 25}
        else:
            rng = np.random.default_rng(1)
            self.noise = uneven_noise
            self.features += uneven_noise(rng, runs)
            self.options = {"noise": uneven_noise(rng, 300)}
        self.emulator = fit_emulator(PARAMETERS, self.design, self.features, 8, **self.options)

    def log_likelihood(self, theta, weights, noise_scale):
        """Equation 13, (n,) at theta (n, p), with none of the sampler's short cuts."""
        mean, variance = self.emulator.predict(theta)
        return normal_log_density(weights - mean, variance + noise_scale * self.emulator.noise_variance)

    def observe(self, theta, rng, noise_scale=1):
        return (self.forward(np.array(theta, float)) + np.sqrt(noise_scale) * self.noise(rng, 1))[0]


@pytest.fixture(scope="session")
def white():
    return Toy(white=True)


@pytest.fixture(scope="session")
def uneven():
    return Toy(white=False)


@pytest.fixture(scope="session")
def folded():
    """Shares on either side of 50 give the same spectrum."""

    def forward(theta):
        theta = np.array(theta, ndmin=2)
        theta[:, 0] = (theta[:, 0] - 50) ** 2 / 25
        return spectra(theta)

    return Toy(white=True, forward=forward)


@pytest.fixture(params=["white", "uneven"])
def toy(request):
    return request.getfixturevalue(request.param)
