"""shotline: LIBS frames in, compositions and posteriors out.

Each name is imported on first use, so that a sender or a subscriber loads only numpy, pyzmq and msgpack.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from shotline.calibration.transformer import ChainTransformer as ChainTransformer
    from shotline.daemon.client.requests import status as status
    from shotline.daemon.client.sender import Sender as Sender
    from shotline.daemon.client.subscriber import Subscriber as Subscriber
    from shotline.daemon.journal.reader import Archive as Archive
    from shotline.daemon.pipeline.configuration import Setup as Setup
    from shotline.daemon.pipeline.offline import predict as predict
    from shotline.errors import DaemonError as DaemonError
    from shotline.errors import InputError as InputError
    from shotline.instruments.files import load_instrument as load_instrument
    from shotline.instruments.readers.registry import read_recording as read_recording
    from shotline.instruments.readers.takes import read_takes as read_takes
    from shotline.models.files import load_model as load_model
    from shotline.models.regression.coefficients import import_model as import_model
    from shotline.simulator.bursts import simulate as simulate
    from shotline.simulator.scenario import load_scenario as load_scenario

_HOMES = {
    "Archive": "daemon.journal.reader",
    "ChainTransformer": "calibration.transformer",
    "DaemonError": "errors",
    "InputError": "errors",
    "Sender": "daemon.client.sender",
    "Setup": "daemon.pipeline.configuration",
    "Subscriber": "daemon.client.subscriber",
    "import_model": "models.regression.coefficients",
    "load_instrument": "instruments.files",
    "load_model": "models.files",
    "load_scenario": "simulator.scenario",
    "predict": "daemon.pipeline.offline",
    "read_recording": "instruments.readers.registry",
    "read_takes": "instruments.readers.takes",
    "simulate": "simulator.bursts",
    "status": "daemon.client.requests",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'shotline' has no attribute {name!r}")
    return getattr(import_module(f"shotline.{_HOMES[name]}"), name)
