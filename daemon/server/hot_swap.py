"""Which instrument and models are in force, and swapping them."""

import structlog

from shotline.daemon.journal.budget import Budget
from shotline.daemon.journal.writer import Journal
from shotline.daemon.pipeline.configuration import Setup, replacing
from shotline.daemon.pipeline.offline import warm_up
from shotline.daemon.protocol.messages import Swap
from shotline.daemon.protocol.results import UNNUMBERED, SwapCause, SwapResult, origin
from shotline.daemon.protocol.wire import Fields
from shotline.errors import InputError

REQUESTS_KEPT = 16

log = structlog.get_logger()


class Setups:
    """A swap outlasts a restart while the daemon's own files are as it last read them, at a start or SIGHUP.

    Each method that changes the setup gives the results to publish.
    """

    def __init__(self, journal: Journal, from_files: Setup, max_journal_mb: float | None = None) -> None:
        self._journal, self._files, self._max_journal_mb = journal, from_files.digests, max_journal_mb
        self.current = from_files
        stored = journal.state("swapped")
        swapped = stored if isinstance(stored, dict) else {}
        self._requests: list[str] = []
        try:
            self._requests = list(swapped.get("requests", ()))
            if swapped.get("over") != swapped.get("to") and self._renewed(swapped["over"]) == self._files:
                warm_up(setup := journal.setup(swapped["to"], from_files.spectra))
                self.current = setup
                log.warning("keeping the last swap", **self.running)
        except (InputError, LookupError, TypeError, ValueError) as error:
            log.error("the last swap cannot be kept, so the daemon's own files run", reason=str(error))
        self._use(self.current, "start", self._files)

    @property
    def running(self) -> Fields:
        return {"instrument": self.current.instrument.name, "models": _names(self.current)}

    @property
    def budget(self) -> Budget | None:
        """None unless the journal's size is limited."""
        return Budget(self._max_journal_mb * 1e6, self.current) if self._max_journal_mb else None

    def reload(self, from_files: Setup) -> list[bytes]:
        return self._use(from_files, "reload", from_files.digests)

    def swap(self, asked: Swap) -> list[bytes]:
        """What is not given stays. A request that is repeated, as its answer was slow, is done once."""
        if asked.request and asked.request in self._requests:
            return []
        current = self.current
        if not asked.back:
            models = [model.content for model in current.models] if asked.models is None else asked.models
            setup = Setup.parse(asked.instrument or current.description, models, current.spectra)
            lines = () if setup.lines else current.instrument.lines
            running = replacing(setup.models, current.models) if asked.models else setup.models
            if lines or running != setup.models:
                setup = Setup(setup.instrument.with_lines(lines), running, current.spectra)
        elif earlier := self._journal.setup_at(self._journal.last_frame + 1, skip=1):
            setup = self._journal.setup(earlier, current.spectra)
        else:
            raise InputError("there is no earlier setup to swap back to")
        return self._use(setup, "back" if asked.back else "swap", self._files, asked.request)

    def _use(self, setup: Setup, cause: SwapCause, files: list[str], request: str = "") -> list[bytes]:
        """It is tried on a burst first, so that a bad one never comes into force."""
        if self._max_journal_mb:
            new = (model for model in setup.models if model.digest not in self.current.digests)
            Budget(self._max_journal_mb * 1e6, setup).check(sum(len(model.content) for model in new))
        warm_up(setup)
        journal, requests = (
            self._journal,
            [*self._requests, request][-REQUESTS_KEPT:] if request else self._requests,
        )
        before, results = journal.setup_at(journal.last_frame + 1), []
        with journal.transaction():
            if not before or self._renewed(before) != setup.digests:
                journal.add_setup(setup)
                results = journal.add_results([_change(setup, cause, before)] if before else [])
            journal.add_assets([(setup.digests[0], setup.description)])
            journal.save_state("swapped", {"over": files, "to": setup.digests, "requests": requests})
        self.current, self._files, self._requests = setup, files, requests
        if cause != "start":
            log.info("swapped", **self.running)
        for note in setup.lines.notes if setup.lines else ():
            log.info("lines", note=note)
        return results

    def _renewed(self, digests: list[str]) -> list[str]:
        """Stored digests as they would be now. An instrument's changes when a release gives it new fields."""
        if digests[0] == self.current.digests[0]:
            return digests
        try:
            return [self._journal.setup(digests[:1]).digests[0], *digests[1:]]
        except InputError:
            return digests


def _names(setup: Setup) -> dict[str, str]:
    return {model.digest: model.manifest.name for model in setup.models}


def _change(setup: Setup, cause: SwapCause, previous: list[str]) -> SwapResult:
    return {
        "type": "swap",
        "seq": UNNUMBERED,
        **origin(),
        "cause": cause,
        "instrument": setup.instrument.name,
        "models": _names(setup),
        "digests": setup.digests,
        "previous": previous,
    }
