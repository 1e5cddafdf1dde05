"""The campaign's instrument and models, and its made-up frames: from senders, a plain socket and files."""

import numpy as np
import zmq
from support.rig import BENCH, BENCH_DARK, bench_frame, until

import shotline
from shotline.daemon.protocol.encoder import frame_fields
from shotline.daemon.protocol.wire import pack, unpack
from shotline.instruments.recording import Recording
from shotline.instruments.take import Take

SENDERS = ("north", "east", "south")
BURST_FRAMES = 1000
BRIDGED_SHOTS = 6
EPOCH = 1.8e9


def write_setup(folder):
    """The bench instrument, an emulator of its first line, and two regressions to swap between."""
    from shotline.emulating.design import Design
    from shotline.emulating.study import study

    (path := folder / "bench.toml").write_text('models = ["share0.npz", "height.npz"]' + BENCH)
    instrument = shotline.load_instrument(path)
    for number, scale in enumerate((100, 90)):
        rows = "".join(f"{400 + pixel / 2},{scale * (pixel < 50)}\n" for pixel in range(200))
        (folder / "share.csv").write_text("wavelength,share\nintercept,0\n" + rows)
        shotline.import_model(folder / "share.csv", instrument, "total").save(folder / f"share{number}.npz")
    height = {"name": "height", "low": 0.5, "high": 1.5}
    design = Design(
        name="height", parameters=[height], instrument=instrument, runs=12, tests=2, components=1, draws=400
    )
    runs = np.tile(np.maximum(bench_frame() - 100.0, 0), (14, 1))
    runs[:, :50] *= design.points()
    study(design, runs).model.save(folder / "height.npz")
    return path


def model_sets(folder):
    return [[folder / f"share{number}.npz", folder / "height.npz"] for number in range(2)]


def burst_sizes(frames, source):
    """The frames in each of a sender's bursts: a dark, and then shots."""
    share = len(range(source, frames, len(SENDERS)))
    return [len(part) for part in np.array_split(range(share), max(4, round(share / BURST_FRAMES)))]


def shot(seed, source, burst, number):
    return bench_frame([seed, source, burst, number])


def send(address, folder, plan, source, allowed, acknowledged):
    """A sender's process. Only its spool tells it where the one before it died."""

    def keep_pace():
        acknowledged[source] = max(acknowledged[source], sender.posted - sender.pending)
        return sender.posted < allowed.value

    sizes = burst_sizes(plan.frames, source)
    ends = np.cumsum(np.add(sizes, 2))  # a start and a stop are messages too
    spool = folder / SENDERS[source]
    with shotline.Sender(address, SENDERS[source], spool=spool, block=True, timeout_s=300) as sender:
        for index in range(np.searchsorted(ends, sender.posted, side="right"), len(sizes)):
            burst = sender.resume() if sender.interrupted else sender.burst(target=str(index))
            if not burst.darks:
                burst.dark(BENCH_DARK)
            while burst.shots < sizes[index] - 1:
                until(keep_pace)
                burst.shot(shot(plan.seed, source, index, burst.shots))
            burst.stop()
    acknowledged[source] = sender.posted


class PlainSource:
    """A PUSH socket. It fires half a burst at a time, and a shot's time tells its burst."""

    def __init__(self, address):
        self.socket, self.halves = zmq.Context.instance().socket(zmq.PUSH), 0
        self.socket.linger = self.socket.sndhwm = 0
        self.socket.connect(f"tcp://{address}")

    def fire(self):
        burst, second = divmod(self.halves, 2)
        numbers = np.array_split(range(1, BRIDGED_SHOTS + 1), 2)[second].tolist()
        messages = [{"type": "shot", "number": n, **frame_fields(bench_frame(n))} for n in numbers]
        start, stop = {"type": "start", "level": "dark-subtracted"}, {"type": "stop", "shots": BRIDGED_SHOTS}
        for fields in [*messages, stop] if second else [start, *messages]:
            self.socket.send(pack(fields | {"burst": burst, "time": EPOCH + burst}))
        self.halves += 1


class FileSource:
    """Tables with a row for each shot, which grow by two shots at a time."""

    def __init__(self, folder, seed):
        self.folder, self.seed, self.shots = folder, seed, 0
        folder.mkdir()

    def frames(self, file):
        return [shot(self.seed, len(SENDERS), file, number) for number in range(BRIDGED_SHOTS)]

    def fire(self):
        file, first = divmod(self.shots, BRIDGED_SHOTS)
        rows = [400 + np.arange(200) / 2] * (first == 0) + self.frames(file)[first : first + 2]
        with (self.folder / f"{file}.csv").open("a") as table:
            np.savetxt(table, rows, "%g", ",")
        self.shots += 2


def undisturbed(instrument, plan, files):
    """What the senders' frames and the files give offline, once with each set of models."""

    def takes(source):
        for index, size in enumerate(burst_sizes(plan.frames, source)):
            shots = np.array([shot(plan.seed, source, index, number) for number in range(size - 1)])
            yield Take(str(index), Recording(shots, level="raw", darks=[(0, BENCH_DARK)]))

    def results(models):
        setup, paths = shotline.Setup.load(instrument, models), sorted(files.glob("*.csv"))
        for source, name in enumerate(SENDERS):
            yield from shotline.predict(setup, takes(source), name)
        yield from shotline.predict(
            setup, shotline.read_takes(paths, setup.instrument, "dark-subtracted"), "files"
        )

    return [[unpack(pack(result)) for result in results(models)] for models in model_sets(instrument.parent)]
