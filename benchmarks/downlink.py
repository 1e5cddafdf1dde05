"""What the downlink's products take, what 2% of a traverse brings down, and how measured frames compress.

Give the journal of `serve --instrument marscode --model marscode-rocks` after `simulate oddities`.
"""

import sys
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.measured_cases import DATA
from support.rig import CORONATION, written

import shotline
from shotline.daemon.journal.compression import expanded
from shotline.daemon.protocol.results import quantities
from shotline.daemon.protocol.wire import pack, unpack
from shotline.downlink.compression import compress, restore_messages, squeeze_messages

ODDITIES = {"sulfate-vein", "coated-basalt", "meteorite"}
MEASURED = {
    "ChemCam raw": ("chemcam/CL5_RMD_test.SAV", "f4"),
    "ChemCam calibrated": (CORONATION, "f8"),
    "SuperCam calibrated": ("supercam/scam_0012*.fits", "f4"),
    "Andor": ("vendor/andor_kinetic.sif", "f4"),
}


def one_pass(folder, share):
    with shotline.Archive(folder) as archive:
        messages = (expanded(body) for (body,) in archive.rows("SELECT body FROM frames"))
        raw = sum(len(unpack(message).get("data", b"")) for message in messages)
        exact = {each["seq"]: each for each in archive.results()}
    with TemporaryDirectory() as scratch:
        done = shotline.pack_downlink(folder, share * raw / 1000, f"{scratch}/pass", state=scratch)
        found = shotline.unpack_downlink(f"{scratch}/pass").results
    odd = ODDITIES & {each["target"] for each in found if "spectrum" in each}
    print(f"\n{share:.2%} of {raw} raw bytes: {done.size_bytes}, {len(odd)} odd spectra")
    for name, size in done.bytes_by_product.items():
        print(f"  {name:<20}{done.products.get(name, 0):>5}{size:>10}")
    moved = {}
    for result in found:
        own, before = quantities(result), quantities(exact[result["seq"]])
        for name, each in own.items():
            error = max(abs(each[end] - before[name][end]) for end in ("value", "low", "high"))
            width = before[name]["high"] - before[name]["low"]
            moved[result["type"]] = max(moved.get(result["type"], 0), error / width)
    print("  largest rounding, of the interval's width:", {kind: f"{x:.1%}" for kind, x in moved.items()})


def measured_frames():
    for name, (pattern, dtype) in MEASURED.items():
        frames = shotline.read_recording(next(DATA.glob(pattern))).shots[:60].astype(dtype)
        messages = list(map(pack, written(*frames)))
        squeezed, size = squeeze_messages(messages), sum(map(len, messages))
        assert restore_messages(squeezed) == messages
        gzip = len(zlib.compress(b"".join(messages), 9))
        print(f"{name} {dtype}: {size / len(compress(squeezed)):.2f} times smaller; gzip {size / gzip:.2f}")


if __name__ == "__main__":
    measured_frames()
    for share in 0.0015, 0.005, 0.02, 1:
        one_pass(sys.argv[1], share)
