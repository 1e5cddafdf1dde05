"""From a journal on board, through passes, to a journal on the ground."""

import json
import random
import subprocess
import sys

import pytest
from support.journals import log_bursts
from support.rig import BENCH, BENCH_DARK, bench_frame, of_type, run, run_json, until, written

import shotline
from shotline import Archive, InputError, pack_downlink, unpack_downlink
from shotline.daemon.journal.backup import back_up
from shotline.daemon.journal.writer import Journal
from shotline.daemon.protocol.messages import check
from shotline.daemon.protocol.wire import pack
from shotline.daemon.server.intake import Intake, Receipt
from shotline.downlink.packets import find_packets


@pytest.fixture
def board(tmp_path):
    (tmp_path / "bench.toml").write_text(BENCH)
    log_bursts(tmp_path / "board", shotline.Setup.load(tmp_path / "bench.toml", lines="H 486.1"), 3)
    return tmp_path / "board"


def all_passes(board, budgets_kb):
    files = []
    while True:
        budget_kb = budgets_kb()
        done = pack_downlink(board, budget_kb, file := board.parent / f"pass{len(files)}")
        assert file.stat().st_size == done.size_bytes <= round(1000 * budget_kb)
        files.append(file)
        if not done.waiting:
            return files


def frames_in(folder):
    with Archive(folder) as archive:
        return {burst.result["seq"]: archive.messages_of(burst) for burst in archive.bursts()}


def tables_in(folder):
    with Archive(folder) as archive:
        names = "results", "bursts", "frames", "setups", "jobs", "assets", "state"
        return [archive.rows(f"SELECT * FROM {name} ORDER BY 1") for name in names]


@pytest.mark.parametrize("seed", range(3))
def test_passes_keep_any_budget_and_make_one_journal_in_any_order(board, tmp_path, seed):
    draw = random.Random(seed)
    files = all_passes(board, lambda: draw.randint(200, 1000 + 1500 * seed) / 1000)
    assert pack_downlink(board, 1, tmp_path / "last").size_bytes == 0
    whole = unpack_downlink(files, tmp_path / "at-once")
    assert (whole.frames, whole.remarks) == (frames_in(board), [])
    for file in draw.sample([*files, files[0]], len(files) + 1):
        unpack_downlink(file, tmp_path / "shuffled")
    assert tables_in(tmp_path / "shuffled") == tables_in(tmp_path / "at-once")
    with Archive(board) as there, Archive(tmp_path / "shuffled") as here:
        assert of_type(here.results(), "burst") == of_type(there.results(), "burst")
        assert here.check() == 15
        query = "SELECT clean FROM bursts"
        assert here.rows(query) == there.rows(query)


def test_a_damaged_packet_costs_one_product_and_is_reported(board, tmp_path):
    (file,) = all_passes(board, lambda: 1000)
    data, whole, at = file.read_bytes(), unpack_downlink(file), 0
    for _, packet in find_packets(data)[0]:
        hit = at + random.Random(at).randrange(packet.size)
        file.write_bytes(data[:hit] + bytes([data[hit] ^ 0x10]) + data[hit + 1 :])
        at += packet.size
        found = unpack_downlink(file)
        lost = sum(len(getattr(whole, k)) - len(getattr(found, k)) for k in ("results", "spectra", "frames"))
        assert lost <= 1
        assert found.frames.items() <= whole.frames.items()
        assert f"{packet.size} bytes are damaged" in found.remarks[0]
        assert "lost" in found.remarks[1]


def test_a_lost_burst_can_be_asked_for_over_several_passes(board, tmp_path):
    pack_downlink(board, 1000, tmp_path / "lost")
    assert pack_downlink(board, 1, tmp_path / "first", bursts="T2").waiting
    found = unpack_downlink([tmp_path / "first", *all_passes(board, lambda: 1)])
    assert {each["target"] for each in found.results} == {"T2"}
    assert found.frames == {18: frames_in(board)[18]}
    with pytest.raises(InputError, match="no burst has"):
        pack_downlink(board, 1, tmp_path / "none", bursts="T9")


def test_a_pass_that_cannot_be_written_is_not_remembered(board, tmp_path):
    with pytest.raises(FileNotFoundError):
        pack_downlink(board, 1000, tmp_path / "absent" / "pass")
    assert pack_downlink(board, 1000, tmp_path / "pass").products["composition"] == 3
    with pytest.raises(InputError, match="exists"):
        pack_downlink(board, 1000, tmp_path / "pass")


def test_deleted_frames_are_told_of(board, tmp_path):
    with Journal(board) as journal:
        journal.rows("DELETE FROM frames WHERE id <= 2")
    assert "deleted the frames of burst 6" in pack_downlink(board, 99, tmp_path / "p", bursts=6).remarks[0]
    assert list(unpack_downlink(tmp_path / "p").frames) == [12, 18]


def test_histories_are_never_mixed(board, tmp_path):
    pack_downlink(board, 1000, tmp_path / "before")
    unpack_downlink(tmp_path / "before", tmp_path / "ground")
    with pytest.raises(InputError, match="not made by"):
        unpack_downlink(tmp_path / "before", board)
    back_up(board, tmp_path / "restored")
    with Journal(tmp_path / "restored") as journal:
        journal.begin_run()
    again = pack_downlink(tmp_path / "restored", 1000, tmp_path / "after", state=board / "downlink")
    assert again.products["composition"] == 3
    with pytest.raises(InputError, match="before it was restored"):
        unpack_downlink(tmp_path / "after", tmp_path / "ground")
    with Journal(tmp_path / "ground") as journal, pytest.raises(InputError, match="ground journal"):
        journal.begin_run()


@pytest.mark.long
def test_the_commands_with_a_running_daemon(serve, tmp_path):
    daemon = serve("--instrument", "marscode", "--model", "olivine-pls", "--model", "olivine-emulator")
    run("simulate", "olivine", "--bursts", 2, "--rate", 0, "--daemon", daemon.address)
    first, second, ground = tmp_path / "1", tmp_path / "2", tmp_path / "ground"
    pack_downlink(daemon.data, 0.6, first)
    until(lambda: len(daemon.results("posterior")) == 2)
    heavy = "{'pandas', 'sklearn', 'matplotlib', 'astropy', 'space_packet_parser'}"
    code = "import sys, shotline; shotline.pack_downlink(sys.argv[1], 5000, sys.argv[2])"
    code += f"; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code, daemon.data, second]).strip() == b"set()"
    rounded = of_type(run_json("downlink", "unpack", first, "--journal", ground), "burst")
    for own, exact in zip(rounded, daemon.results("burst"), strict=True):
        assert own["composition"]["Fo"] == pytest.approx(exact["composition"]["Fo"], abs=0.05)
    shotline.report(ground, out=tmp_path / "early.html")
    run("downlink", "unpack", second, "--journal", ground)
    exported = list(map(json.loads, run("export", ground, "--json").stdout.splitlines()))
    assert of_type(exported, "posterior") == daemon.results("posterior")
    changes = shotline.reprocess(ground, out=tmp_path / "again", workers=1).changes
    assert (changes.bursts, changes.identical, changes.different) == (2, 124, 0)
    changes = shotline.reprocess(ground, lines="Mg 285.21", out=tmp_path / "lines", workers=1).changes
    assert changes.different >= 122


def test_a_burst_that_went_on_replaces_its_earlier_result_on_the_ground(bench, tmp_path):
    setup, board = shotline.Setup.load(bench), tmp_path / "board"
    start, dark, first, second, stop = written((BENCH_DARK,), bench_frame(1), bench_frame(2))
    paused = stop | {"shots": 1, "resumable": True}
    messages = [each | {"seq": seq} for seq, each in enumerate([start, dark, first, paused, second, stop], 1)]
    for name, part in ("early", messages[:4]), ("late", messages[4:]):
        with Journal(board) as journal, journal.transaction():
            journal.add_setup(setup)
            Intake(setup, journal).take(("s", "1"), [(check(each), pack(each)) for each in part], Receipt())
        pack_downlink(board, 100, tmp_path / name)
    for name in "late", "early":
        unpack_downlink(tmp_path / name, tmp_path / "ground")
    assert frames_in(tmp_path / "ground") == frames_in(board)
    with Archive(tmp_path / "ground") as here, Archive(board) as there:
        assert here.replaced() == there.replaced() != set()
