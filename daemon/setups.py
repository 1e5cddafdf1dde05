"""Which instrument and models are in force, and swapping them."""

import structlog

from shotline.daemon.journal import Journal
from shotline.daemon.link import Link
from shotline.daemon.offline import warm_up
from shotline.daemon.protocol import MAX_MESSAGE_BYTES, Fields
from shotline.daemon.setup import Setup
from shotline.instruments.errors import InputError

log = structlog.get_logger()


class Setups:
    """A swap outlasts a restart, unless the daemon is started with another instrument or other models."""

    def __init__(self, journal: Journal, started_with: Setup) -> None:
        self._journal, self._started_with = journal, started_with.digests
        self._request = ""
        self.current = started_with
        swapped = journal.state("swapped")
        if swapped and swapped["over"] == self._started_with and swapped["to"] != self._started_with:
            self.current = journal.setup(swapped["to"], started_with.spectra)
            log.warning(
                "keeping the last swap", models=[model.manifest.name for model in self.current.models]
            )
        self.use(self.current)

    def use(self, setup: Setup) -> None:
        """It is tried on a burst first, so that a bad one never comes into force."""
        warm_up(setup)
        with self._journal.transaction():
            self._journal.add_setup(setup)
            self._journal.save_state("swapped", {"over": self._started_with, "to": setup.digests})
        self.current = setup

    def swap(self, request: str, description: bytes | None, models: list[bytes] | None, back: bool) -> None:
        """What is not given stays. A request that is repeated, as its answer was slow, is done once."""
        if request and request == self._request:
            return
        current = self.current
        if not back:
            contents = [model.content for model in current.models] if models is None else models
            self.use(Setup.parse(description or current.description, contents, current.spectra))
        elif earlier := self._journal.setup_at(self._journal.last_frame + 1, skip=1):
            self.use(self._journal.setup(earlier, current.spectra))
        else:
            raise InputError("there is no earlier setup to swap back to")
        self._request = request


def swap(link: Link, description: bytes | None, models: list[bytes] | None, back: bool = False) -> Fields:
    """Ask a daemon to swap. Gives what it then runs."""
    if len(description or b"") + sum(map(len, models or ())) > MAX_MESSAGE_BYTES - 4096:
        raise InputError(
            f"over the limit of {MAX_MESSAGE_BYTES // 2**20} MB for a swap. Replace the daemon's own files "
            "instead, and send it SIGHUP"
        )
    return link.ask("swap", 120, instrument=description, models=models, back=back)
