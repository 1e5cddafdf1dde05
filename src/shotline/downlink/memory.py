"""What has been sent. It lies beside the journal, which only its daemon writes."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from pydantic import BaseModel, ValidationError

from shotline.atomic_write import write_durably
from shotline.daemon.journal.lock import locked
from shotline.errors import InputError

FOLDER = "downlink"
FILE = "sent.json"


class Memory(BaseModel):
    """What the passes so far have sent of one journal.

    Attributes:
        journal: the id of the journal that it is of.
        counts: each APID's packets so far.
        sent: the keys of the products that have gone whole.
        begun: for the others, a CRC of the content and how much of it has gone.
        asked: the seq of each burst that the ground has asked for, until all of it has gone.
    """

    journal: str = ""
    passes: int = 0
    counts: dict[int, int] = {}
    sent: set[str] = set()
    begun: dict[str, tuple[int, int]] = {}
    asked: list[int] = []

    def forget(self, seqs: set[int]) -> None:
        """So that the products of these results go again."""
        prefixes = tuple(f"{seq} " for seq in seqs)
        self.sent = {key for key in self.sent if not key.startswith(prefixes)}
        self.begun = {key: each for key, each in self.begun.items() if not key.startswith(prefixes)}


@contextmanager
def remembering(folder: Path) -> Iterator[Memory]:
    """It is saved, whole or not at all, if the block ends without error."""
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(folder))
        except InputError:
            raise InputError(f"{folder}: another pass is being packed") from None
        path = folder / FILE
        try:
            memory = Memory.model_validate_json(path.read_bytes()) if path.exists() else Memory()
        except ValidationError:
            raise InputError(f"{path} is damaged. Delete it, and everything is sent again") from None
        yield memory
        write_durably(path, memory.model_dump_json().encode())
