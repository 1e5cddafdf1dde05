"""Which instrument and models are in force, and swapping them."""

import os
import uuid
from pathlib import Path
from typing import Literal

import structlog

from shotline.daemon.client.requests import Link
from shotline.daemon.journal.writer import Journal
from shotline.daemon.network.keys import proof_of_control, read_control_secret
from shotline.daemon.pipeline.configuration import Setup
from shotline.daemon.pipeline.offline import warm_up
from shotline.daemon.protocol.messages import Swap
from shotline.daemon.protocol.results import own_result
from shotline.daemon.protocol.wire import MAX_MESSAGE_BYTES, Fields
from shotline.errors import InputError

REQUESTS_KEPT = 16
Cause = Literal["start", "reload", "swap", "back"]

log = structlog.get_logger()


class Setups:
    """A swap outlasts a restart while the daemon's own files are as it last read them, at a start or SIGHUP.

    Each method that changes the setup gives the results to publish.
    """

    def __init__(self, journal: Journal, from_files: Setup) -> None:
        self._journal, self._files = journal, from_files.digests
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
        return _described(self.current)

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
        elif earlier := self._journal.setup_at(self._journal.last_frame + 1, skip=1):
            setup = self._journal.setup(earlier, current.spectra)
        else:
            raise InputError("there is no earlier setup to swap back to")
        return self._use(setup, "back" if asked.back else "swap", self._files, asked.request)

    def _use(self, setup: Setup, cause: Cause, files: list[str], request: str = "") -> list[bytes]:
        """It is tried on a burst first, so that a bad one never comes into force."""
        warm_up(setup)
        journal, requests = (
            self._journal,
            [*self._requests, request][-REQUESTS_KEPT:] if request else self._requests,
        )
        before, results = journal.setup_at(journal.last_frame + 1), []
        with journal.transaction():
            if not before or self._renewed(before) != setup.digests:
                journal.add_setup(setup)
                change = {"cause": cause, **_described(setup), "digests": setup.digests, "previous": before}
                results = journal.add_results([own_result("swap", **change)] if before else [])
            journal.add_assets([(setup.digests[0], setup.description)])
            journal.save_state("swapped", {"over": files, "to": setup.digests, "requests": requests})
        self.current, self._files, self._requests = setup, files, requests
        return results

    def _renewed(self, digests: list[str]) -> list[str]:
        """Stored digests as they would be now. An instrument's changes when a release gives it new fields."""
        if digests[0] == self.current.digests[0]:
            return digests
        try:
            return [self._journal.setup(digests[:1]).digests[0], *digests[1:]]
        except InputError:
            return digests


def _described(setup: Setup) -> Fields:
    return {"instrument": setup.instrument.name, "models": {m.digest: m.manifest.name for m in setup.models}}


def swap(link: Link, description: bytes | None, models: list[bytes] | None, back: bool = False) -> Fields:
    """Ask a daemon to swap. Gives what it then runs."""
    if len(description or b"") + sum(map(len, models or ())) > MAX_MESSAGE_BYTES - 4096:
        raise InputError(
            f"over the limit of {MAX_MESSAGE_BYTES // 2**20} MB for a swap. Replace the daemon's own files "
            "instead, and send it SIGHUP"
        )
    asked = Swap(type="swap", request=uuid.uuid4().hex, instrument=description, models=models, back=back)
    fields = asked.model_dump(include={"request", "instrument", "models", "back"})
    if folder := link.ask("hello", 3).get("control_folder"):
        fields["proof"] = proof_of_control(read_control_secret(Path(os.fsdecode(folder))), **fields)
    return link.ask("swap", 120, **fields)
