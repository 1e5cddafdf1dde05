"""What the page asks for and the stream does not carry: spectra, and the past."""

import base64
import time
from threading import Lock

import numpy as np

from shotline.arrays import Counts
from shotline.daemon.client.requests import Link
from shotline.daemon.monitor.state import profile, with_posteriors
from shotline.daemon.protocol.results import unpack_result
from shotline.daemon.protocol.wire import Fields
from shotline.instruments.description import Instrument
from shotline.models.identification.identifier import Identifier, Peak

PATIENCE_S = 2.0
FRESH_S = 0.2
"""The latest spectrum is fetched at most this often, however many pages are open."""
GAP_STEPS = 10


def past_bursts(link: Link) -> list[Fields]:
    """The last 50 bursts with their posteriors, newest first."""
    listed = link.ask("bursts", PATIENCE_S)["results"]
    answers = (link.ask("burst", PATIENCE_S, seq=unpack_result(burst)["seq"]) for burst in listed)
    return [with_posteriors([unpack_result(result) for result in answer["results"]]) for answer in answers]


def encoded_curves(axis: Counts, **curves: Counts) -> Fields:
    """The `axis` and each curve as base64 of float32, with a NaN in each gap of the axis."""
    steps = np.diff(axis)
    gaps = np.flatnonzero(steps > GAP_STEPS * np.median(steps)) + 1

    def encoded(values: Counts, filling: Counts | float = np.nan) -> str:
        return base64.b64encode(np.insert(values, gaps, filling).astype("<f4").tobytes()).decode()

    middles = (axis[gaps - 1] + axis[gaps]) / 2
    return {"axis": encoded(axis, middles)} | {name: encoded(values) for name, values in curves.items()}


class Queries:
    """Any thread may ask, since each question has a socket of its own."""

    def __init__(self, address: str) -> None:
        self.address = address
        self._identifier: tuple[str, Identifier] | None = None
        self._latest: Fields | None = None
        self._latest_at = -FRESH_S
        self._lock = Lock()

    def burst(self, seq: int) -> Fields:
        with Link(self.address) as link:
            answer = link.ask("burst", PATIENCE_S, seq=seq)
            results = [unpack_result(result) for result in answer["results"]]
            spectrum = self._spectrum(link, answer)
        return {"burst": with_posteriors(results), "profile": profile(results), "spectrum": spectrum}

    def latest(self) -> Fields | None:
        with self._lock:
            if time.monotonic() - self._latest_at > FRESH_S:
                with Link(self.address) as link:
                    answer = link.ask("latest", PATIENCE_S)
                    spectrum = self._spectrum(link, answer)
                self._latest = spectrum and spectrum | {k: answer[k] for k in ("source", "target", "shot")}
                self._latest_at = time.monotonic()
            return self._latest

    def _spectrum(self, link: Link, answer: Fields) -> Fields | None:
        if not (answer.get("clean") and answer.get("raw")):
            return None
        identifier = self._identifier_of(link, answer["instrument"])
        grid = identifier.instrument.grid
        clean, raw = (np.frombuffer(answer[name], "<f4") for name in ("clean", "raw"))
        found = identifier.identify(clean.astype(np.float64))

        def tip(peak: Peak) -> float:
            """As it is drawn, which in a blend is higher than the peak's own height."""
            point = int(np.searchsorted(grid.wavelength_nm, peak.wavelength_nm))
            return float(clean[max(point - 1, 0) : point + 1].max())

        return encoded_curves(grid.wavelength_nm, clean=clean, raw=raw[grid.pixel]) | {
            "unit": "nm" if identifier.instrument.wavelengths_known else "px",
            "elements": found.elements,
            "lines": sorted(found.peaks, key=tip, reverse=True),
        }

    def _identifier_of(self, link: Link, digest: str) -> Identifier:
        kept = self._identifier
        if not kept or kept[0] != digest:
            description = link.ask("instrument", PATIENCE_S, digest=digest)["description"]
            kept = self._identifier = digest, Identifier(Instrument.model_validate_json(description))
        return kept[1]
