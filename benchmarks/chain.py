"""From raw counts to a shot's result, by the daemon's own code and by the libraries, on simulated shots."""

import sys
import time
from pathlib import Path

import numpy as np
from sklearn.cross_decomposition import PLSRegression

import shotline
from shotline.daemon.pipeline import streams as pipeline
from shotline.daemon.pipeline.burst import Burst
from shotline.daemon.protocol.encoder import BurstWriter
from shotline.daemon.protocol.messages import check
from shotline.instruments.description import Instrument

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.library_chain import LibraryChain

SHOTS = 48
"""Of each burst."""


def best_us(rivals, rounds):
    """Each rival is a list of calls, and they take turns. The quickest of each call drops other load out."""
    best = [np.full(len(calls), np.inf) for calls in rivals]
    for _ in range(rounds):
        for times, calls in zip(best, rivals, strict=True):
            for place, call in enumerate(calls):
                start = time.perf_counter()
                call()
                times[place] = min(times[place], time.perf_counter() - start)
    return [1e6 * times.mean() for times in best]


def library_model(setup, bursts):
    """The peer: from frames and their dark to two predicted values a shot. It is given the drift."""
    library, drift_px = LibraryChain(setup.instrument), np.full((60, 3), 0.4)

    def spectra(frames, dark):
        cleaned = library.clean(frames, dark, drift_px[: len(frames)])
        return cleaned / np.linalg.norm(cleaned, axis=1, keepdims=True)

    training = [spectra(each.recording.shots[::10], each.recording.darks[0][1]) for each in bursts]
    truths = np.repeat([list(each.known.values()) for each in bursts], len(training[0]), axis=0)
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


def against_libraries(setup, bursts, rounds):
    """{name: (the libraries' µs a shot, ours)}, with drift, flags and intervals on our side."""
    peer, found = library_model(setup, bursts), {}
    recordings = [(each.recording.shots, each.recording.darks[0][1]) for each in bursts]
    for name, size in ("chain_single", 1), ("chain_batch", SHOTS):
        ours, theirs = [], []
        for shots, dark in recordings:
            shots = shots[-SHOTS:]
            ours += our_calls(setup, shots, dark, min(size, pipeline.SHOTS_AT_ONCE))
            theirs += [
                lambda part=part, dark=dark: peer(part, dark) for part in np.split(shots, SHOTS // size)
            ]
        found[name] = np.divide(best_us([theirs, ours], rounds), [size, min(size, pipeline.SHOTS_AT_ONCE)])
    return found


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
