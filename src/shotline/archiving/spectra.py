"""A journal's clean spectra, made again from its frames."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import Literal

from shotline.archiving.replay import replay
from shotline.archiving.selection import Selection
from shotline.daemon.journal.reader import Archive
from shotline.daemon.protocol.wire import Fields
from shotline.errors import InputError

Of = Literal["bursts", "shots"]


class Spectra:
    """The selected results of bursts or of shots, each with its `spectrum` and `wavelength_nm` (points,).

    Attributes:
        deleted: how many selected bursts were passed over, because retention has deleted their frames.
        empty: how many had no good shot, and so no mean.
    """

    def __init__(
        self, archive: Archive, of: Of, selection: Selection, advance: Callable[[], None] = lambda: None
    ) -> None:
        if selection.types:
            raise InputError("spectra are of bursts or of shots, so they cannot be selected by type too")
        if archive.last_seq and not archive.last_frame:
            raise InputError(f"{archive.path} holds no frames. Take spectra from the daemon's own journal")
        self._archive, self._of, self._advance = archive, of, advance
        self._selection = replace(selection, types=[of.removesuffix("s")])
        self._of_bursts = Selection(sources=selection.sources, targets=selection.targets)
        self.deleted = self.empty = 0

    def known_names(self) -> list[str]:
        """The quantities of which a burst of these sources and targets has a true value."""
        results = (burst.result for burst in self._archive.bursts(self._selection.since))
        return list({n: None for each in results if each in self._of_bursts for n in each.get("known", ())})

    def __iter__(self) -> Iterator[Fields]:
        archive, setup_with = self._archive, lru_cache(2)(partial(self._archive.setup, spectra=True))
        for burst in archive.bursts(self._selection.since):
            self._advance()
            if burst.result not in self._of_bursts:
                continue
            live = archive.results_of(burst) if self._of == "shots" else [burst.result]
            if not (wanted := {each.get("shot"): each for each in live if each in self._selection}):
                continue
            digests, messages = archive.setup_of(burst), archive.messages_of(burst)
            if not messages:
                self.deleted += 1
                continue
            setup = setup_with(tuple(digests))
            shared = {
                "known": burst.result.get("known", {}),
                "wavelength_nm": setup.instrument.grid.wavelength_nm,
            }
            for again in replay(setup, messages, burst.start_drift_px).results:
                if again["type"] in self._selection.types and again.get("shot") in wanted:
                    if again["spectrum"] is None:
                        self.empty += 1
                    else:
                        yield wanted[again.get("shot")] | shared | {"spectrum": again["spectrum"]}
