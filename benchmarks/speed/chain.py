"""From raw counts to a shot's result, by the daemon's own code and by the libraries, on simulated shots."""

import time
from functools import partial

import numpy as np
from sklearn.cross_decomposition import PLSRegression
from support.library_chain import LibraryChain

import shotline
from shotline.daemon.pipeline import streams as pipeline
from shotline.daemon.pipeline.burst import Burst
from shotline.daemon.protocol.encoder import BurstWriter
from shotline.daemon.protocol.messages import check
from shotline.instruments.description import Instrument
from shotline.instruments.readers.takes import as_instrument
from shotline.simulator.rocks import rock_scenario
from speed.row import Row

SHOTS = 48
"""Of each burst."""


def best_us(rivals, rounds):
    """Processor time. Each rival is a list of calls, they take turns, and each call's quickest run counts."""
    best = [np.full(len(calls), np.inf) for calls in rivals]
    for _ in range(rounds):
        for times, calls in zip(best, rivals, strict=True):
            for place, call in enumerate(calls):
                start = time.process_time()
                call()
                times[place] = min(times[place], time.process_time() - start)
    return [1e6 * times.mean() for times in best]


def library_model(setup, bursts):
    """The peer: from frames and their dark to two predicted values a shot. It is given the drift.

    Where shotline has no model, the peer too stops at the clean spectra.
    """
    instrument = setup.instrument
    library = LibraryChain(instrument)
    active = slice(None) if len(instrument.active) == instrument.pixels else instrument.active

    def spectra(frames, dark):
        drift_px = np.full((len(frames), len(instrument.channels)), 0.4)
        cleaned = library.clean(frames[:, active], dark[active], drift_px)
        return cleaned / np.linalg.norm(cleaned, axis=1, keepdims=True)

    if not setup.models:
        return spectra
    training = [spectra(each.recording.shots[-3:], each.recording.darks[0][1]) for each in bursts]
    truths = np.repeat([list(each.known.values())[:2] for each in bursts], 3, axis=0)
    pls = PLSRegression(4, scale=False).fit(np.vstack(training), truths)
    return lambda frames, dark: pls.predict(spectra(frames, dark))


def our_calls(setup, shots, dark, size):
    """A call for each `size` shots: all that the daemon does between decoding and storing."""
    messages = []
    envelope = {"v": 1, "source": "s", "stream": "s", "seq": 1}
    writer = BurstWriter(lambda fields: messages.append(check(envelope | fields)))
    writer.dark(dark)
    for shot in shots:
        writer.shot(shot)
    start, background, *frames = messages
    burst = Burst(setup, start, np.zeros(len(setup.instrument.channels)))
    burst.add_dark(background, burst.admit(background))
    pixels = np.array([burst.admit(frame) for frame in frames])
    return [
        lambda at=at: list(burst.add_shots(frames[at : at + size], pixels[at : at + size].astype(np.float64)))
        for at in range(0, len(frames), size)
    ]


def against_libraries(setup, bursts, rounds, shots=SHOTS, batch=1):
    """The libraries' µs a shot and ours, with drift, flags and intervals on our side.

    Both are given each burst's last `shots`, so many in a `batch`.
    """
    peer, our_batch, ours, theirs = library_model(setup, bursts), min(batch, pipeline.SHOTS_AT_ONCE), [], []
    for burst in bursts:
        frames, dark = burst.recording.shots[-shots:], burst.recording.darks[0][1]
        ours += our_calls(setup, frames, dark, our_batch)
        theirs += [partial(peer, part, dark) for part in np.split(frames, shots // batch)]
    return np.divide(best_us([theirs, ours], rounds), [batch, our_batch])


def on_rocks(instrument, rounds, shots):
    """`against_libraries` for single shots of three random rocks, with the instrument's own models."""
    # The simulator's response is the instrument's gain. Were that not known, compositions would be withheld.
    setup = shotline.Setup.load(as_instrument(instrument).model_copy(update={"gain_known": True}))
    bursts = list(shotline.simulate(rock_scenario(setup.instrument, rocks=3, shots=shots, seed=1)))
    return against_libraries(setup, bursts, rounds, shots)


def echelle():
    """A spectrometer with one channel of 40,000 points, and no model."""
    channel = {"name": "all", "pixels": 40_000, "polynomial_nm": (200, 0.02), "fwhm_nm": 0.08}
    return Instrument.model_validate({"name": "echelle", "saturation": 65_535, "channels": [channel]})


def by_pixels(setup, bursts, rounds):
    """µs a shot with the usual pixels, and with each channel ten times as long and as full of lines."""
    fields = setup.instrument.model_dump() | {"masks_nm": (), "models": ()}
    shots, dark = bursts[0].recording.shots[-8:], bursts[0].recording.darks[0][1]
    rivals = []
    for times in 1, 10:

        def longer(frame, times=times):
            return np.tile(frame.reshape(3, -1), times).ravel()

        channels = [
            each | {"pixels": 1800 * times, "polynomial_nm": (240 + 200 * at, 0.1 / times), "fwhm_nm": None}
            for at, each in enumerate(fields["channels"])
        ]
        drift = fields["drift"] | {"reference": longer(shots.mean(axis=0) - dark).tolist()}
        instrument = Instrument.model_validate(fields | {"channels": channels, "drift": drift})
        rivals.append(our_calls(shotline.Setup(instrument), list(map(longer, shots)), longer(dark), 1))
    return best_us(rivals, rounds)


def olivine():
    """The setup and the three simulated bursts on which the chain was tuned."""
    setup = shotline.Setup.load("marscode", ["olivine-pls"])
    return setup, list(shotline.simulate(shotline.load_scenario("olivine"), 3))


def rows(quick):
    (setup, bursts), rounds = olivine(), 5 if quick else 20

    def row(name, what, times, at_least=20):
        return Row(name, what, "µs", times[1], "The library chain", times[0], at_least)

    usual, longer = by_pixels(setup, bursts, 10)
    single = against_libraries(setup, bursts, rounds)
    yield row("chain_single", "One MarSCoDe shot", single)
    yield row("chain_batch", "The same in a batch", against_libraries(setup, bursts, rounds, batch=SHOTS))
    yield row("chain_chemcam", "One ChemCam shot", on_rocks("chemcam", rounds, SHOTS))
    yield row("chain_supercam", "One SuperCam shot", on_rocks("supercam", rounds, SHOTS))
    yield row("chain_40000_points", "One shot of 40,000 points", on_rocks(echelle(), rounds, shots=4), 15)
    yield Row(
        "ten_times_the_pixels",
        "A shot of ten times the pixels",
        "µs",
        longer,
        "A usual shot",
        usual,
        at_most=12,
    )
