from pathlib import Path

import numpy as np
import pytest
from support.rig import BENCH, bench_frame, of_type, run, run_json, until

import shotline
from shotline.archiving.changes import MAX_POINTS, Change
from shotline.archiving.reprocessing import Reprocessing
from shotline.daemon.journal.writer import Journal
from shotline.daemon.protocol.encoder import BurstWriter


def results(folder):
    """Without their numbers, and in an order that does not depend on when posteriors came."""
    with shotline.Archive(folder) as archive:
        found = [each | {"seq": 0} for each in archive.results() if each["type"] != "alarm"]
    return sorted(found, key=lambda each: (each["burst"], each["type"], each.get("model") or ""))


def test_an_interrupted_run_resumes_and_reproduces_the_live_results(journal, tmp_path):
    original = (journal / "journal.sqlite").read_bytes()
    job = Reprocessing(journal, [tmp_path / "share.npz"], out=tmp_path / "new")

    def interrupt(done):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        job.run(workers=1, on_progress=interrupt)
    changes = job.run(workers=1, on_progress=(steps := []).append)
    assert steps == [2, 3, 4, 5, 6]
    assert (changes.identical, changes.different) == (30, 0)
    assert results(job.out) == results(journal)
    assert (journal / "journal.sqlite").read_bytes() == original
    with pytest.raises(shotline.InputError, match="never overwritten"):
        Reprocessing(journal, out=job.out).run()


@pytest.mark.long
def test_a_new_model_and_instrument_show_what_changed(journal, doubled, tmp_path):
    with Journal(journal) as writing:
        writing.rows("DELETE FROM frames WHERE id <= 2")
    (tmp_path / "deep.toml").write_text(BENCH.replace("60000", "70000"))
    new = "--model", doubled, "--instrument", "deep.toml", "--workers", 1
    done = run("reprocess", journal, *new, cwd=tmp_path)
    (out,) = tmp_path.glob("data-reprocessed-*")
    assert "saturated" in done.stdout
    assert (out / "changes.png").exists()
    figures = Reprocessing(journal, [doubled], tmp_path / "deep.toml", out).run().figures
    assert (figures["bursts"], figures["deleted"]) == (5, 1)
    assert {"type": "shot", "flag": "saturated", "gained": 0, "lost": 1} in figures["flags"]
    (bursts,) = of_type(figures["quantities"], "burst")
    assert bursts["mean_change"] == pytest.approx(bursts["mean_before"])


def test_files_are_compared_with_the_instruments_own_model(bench, doubled, tmp_path):
    (files := tmp_path / "files").mkdir()
    for n in range(2):
        np.save(files / f"{n}.npy", [bench_frame(seed) - 100.0 for seed in range(n, n + 3)])
    (files / "notes.txt").write_text("sunny")
    job = Reprocessing(files, [doubled], bench, tmp_path / "new", level="dark-subtracted")
    (bursts,) = of_type(job.run(workers=1).figures["quantities"], "burst")
    assert (bursts["values_after"], bursts["mean_after"]) == (2, pytest.approx(2 * bursts["mean_before"]))
    assert "notes.txt" in job.origin.remarks[0]


def test_bad_requests_are_refused_before_anything_is_written(journal, tmp_path):
    for arguments, words in [
        ({"out": journal}, "stays untouched"),
        ({"out": tmp_path / "new", "instrument": "marscode"}, "200 pixels a frame"),
        ({"out": tmp_path / "new", "models": ["olivine-pls"]}, "olivine"),
    ]:
        with pytest.raises(shotline.InputError, match=words):
            Reprocessing(journal, **arguments).run()
    assert not Path(tmp_path / "new").exists()


def test_the_points_of_a_plot_are_thinned_evenly():
    change = Change(type="burst", quantity="x", unit="")
    for n in range(5000):
        change.add(n, 0.0, 1.0, None)
    assert MAX_POINTS // 2 <= len(change.points) <= MAX_POINTS
    assert [point[0] for point in change.points] == list(range(0, 5000, change.stride))


@pytest.mark.slow
def test_a_daemons_results_and_posteriors_come_again_locally_and_on_dask(serve, cluster, tmp_path):
    daemon = serve("--instrument", "marscode")
    run("simulate", "olivine", "--daemon", daemon.address, "--bursts", 3, "--rate", 0)
    fired = next(shotline.simulate(shotline.load_scenario("olivine"))).recording
    with shotline.Sender(daemon.address) as sender:
        unstopped = BurstWriter(sender.post)
        unstopped.dark(fired.darks[0][1])
        unstopped.shot(fired.shots[0][:100])
        for shot in fired.shots[:8]:
            unstopped.shot(shot)
        BurstWriter(sender.post).stop()
    until(lambda: len(daemon.results("posterior")) == 5)
    for name, where in ("local", ("--workers", 2)), ("dask", ("--scheduler", cluster.address)):
        (figures,) = run_json("reprocess", daemon.data, "--out", tmp_path / name, *where)
        assert (figures["bursts"], figures["different"], figures["rejected"]) == (5, 0, 1)
        assert results(tmp_path / name) == results(daemon.data)
