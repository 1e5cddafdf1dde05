"""shotline: LIBS frames in, compositions and posteriors out.

Start with `read_recording`, `preprocess`, `train`, `predict`, `to_dataframe` and `plot`. To talk to a
daemon, use `Sender` and `Subscriber`.

Each name is imported on first use, so that a sender or a subscriber loads only numpy, pyzmq and msgpack.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from shotline.archiving.export import export as export
    from shotline.archiving.maps import Map as Map
    from shotline.archiving.reprocessing import reprocess as reprocess
    from shotline.calibration.classes import train_classifier as train_classifier
    from shotline.calibration.comparison import compare as compare
    from shotline.calibration.comparison import train as train
    from shotline.calibration.imported.files import import_model as import_model
    from shotline.calibration.physics import build_physics_model as build_physics_model
    from shotline.calibration.standards import read_standards as read_standards
    from shotline.calibration.transformer import ChainTransformer as ChainTransformer
    from shotline.checking.check import check as check
    from shotline.checking.verdict import Verdict as Verdict
    from shotline.daemon.child import ChildDaemon as ChildDaemon
    from shotline.daemon.child import start_daemon as start_daemon
    from shotline.daemon.client.requests import status as status
    from shotline.daemon.client.sender import Sender as Sender
    from shotline.daemon.client.subscriber import Subscriber as Subscriber
    from shotline.daemon.control import serve as serve
    from shotline.daemon.control import swap as swap
    from shotline.daemon.journal.reader import Archive as Archive
    from shotline.daemon.pipeline.configuration import Setup as Setup
    from shotline.daemon.protocol.results import Result as Result
    from shotline.downlink.packing import pack_downlink as pack_downlink
    from shotline.downlink.unpacking import unpack_downlink as unpack_downlink
    from shotline.errors import DaemonError as DaemonError
    from shotline.errors import InputError as InputError
    from shotline.flags import Flag as Flag
    from shotline.instruments.description import Instrument as Instrument
    from shotline.instruments.draft import draft_instrument as draft_instrument
    from shotline.instruments.files import load_instrument as load_instrument
    from shotline.instruments.readers.inputs import ReadOptions as ReadOptions
    from shotline.instruments.readers.registry import read_recording as read_recording
    from shotline.instruments.readers.takes import read_takes as read_takes
    from shotline.instruments.recording import Recording as Recording
    from shotline.instruments.take import Take as Take
    from shotline.models.base import Model as Model
    from shotline.models.files import load_model as load_model
    from shotline.notebook.dataframe import to_dataframe as to_dataframe
    from shotline.notebook.draws import to_arviz as to_arviz
    from shotline.notebook.figures import plot as plot
    from shotline.notebook.maps import make_map as make_map
    from shotline.notebook.prediction import predict as predict
    from shotline.notebook.prediction import preprocess as preprocess
    from shotline.plots.reports.campaign import report as report
    from shotline.simulator.bursts import simulate as simulate
    from shotline.simulator.precompile import compile_kernels as compile_kernels
    from shotline.simulator.scenario import load_scenario as load_scenario
    from shotline.spectrometer.identify import identify as identify

_HOMES = {
    "Archive": "daemon.journal.reader",
    "ChainTransformer": "calibration.transformer",
    "ChildDaemon": "daemon.child",
    "DaemonError": "errors",
    "Flag": "flags",
    "InputError": "errors",
    "Instrument": "instruments.description",
    "Map": "archiving.maps",
    "Model": "models.base",
    "ReadOptions": "instruments.readers.inputs",
    "Recording": "instruments.recording",
    "Result": "daemon.protocol.results",
    "Sender": "daemon.client.sender",
    "Setup": "daemon.pipeline.configuration",
    "Subscriber": "daemon.client.subscriber",
    "Take": "instruments.take",
    "Verdict": "checking.verdict",
    "build_physics_model": "calibration.physics",
    "check": "checking.check",
    "compare": "calibration.comparison",
    "compile_kernels": "simulator.precompile",
    "draft_instrument": "instruments.draft",
    "export": "archiving.export",
    "identify": "spectrometer.identify",
    "import_model": "calibration.imported.files",
    "load_instrument": "instruments.files",
    "load_model": "models.files",
    "load_scenario": "simulator.scenario",
    "make_map": "notebook.maps",
    "pack_downlink": "downlink.packing",
    "plot": "notebook.figures",
    "predict": "notebook.prediction",
    "preprocess": "notebook.prediction",
    "read_recording": "instruments.readers.registry",
    "read_standards": "calibration.standards",
    "read_takes": "instruments.readers.takes",
    "report": "plots.reports.campaign",
    "reprocess": "archiving.reprocessing",
    "serve": "daemon.control",
    "simulate": "simulator.bursts",
    "start_daemon": "daemon.child",
    "status": "daemon.client.requests",
    "swap": "daemon.control",
    "to_arviz": "notebook.draws",
    "to_dataframe": "notebook.dataframe",
    "train": "calibration.comparison",
    "train_classifier": "calibration.classes",
    "unpack_downlink": "downlink.unpacking",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name == "__version__":
        from importlib.metadata import version

        return version("shotline")
    if name not in _HOMES:
        raise AttributeError(f"module 'shotline' has no attribute {name!r}")
    return getattr(import_module(f"shotline.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
