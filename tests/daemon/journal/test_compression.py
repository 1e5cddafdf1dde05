"""What the journal stores in less room comes back exactly."""

import zlib
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.rig import CORONATION, numbers, written

import shotline
from shotline import Archive, InputError, Setup
from shotline.daemon.journal.compression import Compressor, expanded
from shotline.daemon.journal.writer import Journal
from shotline.daemon.pipeline.streams import Pipeline
from shotline.daemon.protocol.messages import check, decode
from shotline.daemon.protocol.wire import DTYPES, pack
from shotline.daemon.server.intake import Intake


def stored_bytes(messages):
    packed = list(map(pack, messages))
    bodies = Compressor().stored([(decode(each), each) for each in packed])
    assert list(map(expanded, bodies)) == packed
    return sum(map(len, bodies))


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.sampled_from(DTYPES), st.binary(max_size=24), st.sampled_from([1, 256]))))
def test_any_bits_come_back_even_in_bad_frames(frames):
    shot = written(np.ones(4))[1]
    stored_bytes([shot | {"dtype": dtype, "data": data * times} for dtype, data, times in frames])


@pytest.mark.parametrize("odd", [-0.0, np.nan, -np.inf, 0.5, 2.0**40, 1e-300])
def test_one_odd_value_among_whole_counts_comes_back(odd):
    frames = np.tile(np.arange(500.0), (2, 1))
    frames[1, 7] = odd
    assert stored_bytes(written(*frames)) < frames.nbytes / 2


@pytest.mark.parametrize(("name", "share"), [(CORONATION, 0.95), ("vendor/andor_kinetic.sif", 0.5)])
def test_measured_frames_shrink(measured, name, share):
    frames = shotline.read_recording(measured / name).shots[:6]
    assert stored_bytes(written(*frames)) < share * frames.nbytes


@pytest.fixture(scope="module")
def olivine():
    (burst,) = shotline.simulate(shotline.load_scenario("olivine").model_copy(update={"shots": 8}), 1)
    return Setup.load("marscode", spectra=True), burst.recording.darks[0][1], burst.recording.shots


def log(folder, setup, messages):
    with Journal(folder) as journal:
        journal.add_setup(setup)
        with (intake := Intake(setup, journal)).transaction() as receipt:
            intake.take(("s", "1"), [(check(each), pack(each)) for each in messages], receipt)


@pytest.mark.parametrize("shots", [1, 8])
def test_a_burst_s_spectra_and_job_are_those_of_an_offline_run(olivine, tmp_path, shots):
    setup, dark, frames = olivine
    messages = written((dark,), *frames[-shots:])
    log(tmp_path, setup, messages)
    offline = Pipeline(setup).process(map(check, messages))
    with Archive(tmp_path) as archive:
        (burst,) = archive.bursts()
        stored, job = archive.burst(burst.result["seq"]), archive.job(1)
        assert archive.messages_of(burst) == list(map(pack, messages))
        assert (archive.backlog, archive.counts) == (1, {"dark": 1, "shot": shots, "burst": 1})
        kept = archive.value("SELECT length(clean) + length(spectrum) FROM bursts, jobs")
    assert (kept < 2 * dark.nbytes) == (shots == 1)
    assert stored["clean"] == offline.burst["spectrum"].astype("<f4").tobytes()
    assert stored["raw"] == frames[-1].astype("<f4").tobytes()
    assert job.stored() == offline.jobs[0].stored()


def test_the_job_of_a_single_shot_outlasts_its_frames(olivine, tmp_path):
    setup, dark, frames = olivine
    log(tmp_path, setup, written((dark,), frames[-1]))
    with Journal(tmp_path) as journal:
        before = journal.job(1).stored()
        journal.rows("DELETE FROM frames WHERE seq < 4")
        assert journal.job(1).stored() == before
        stored = journal.burst(journal.last_seq)
    assert (stored["clean"], stored["raw"]) == (None, None)


def test_shots_are_counted_and_a_damaged_one_is_reported(olivine, tmp_path):
    setup, dark, frames = olivine
    messages = written((dark,), *frames)
    log(tmp_path, setup, messages[:4])
    log(tmp_path, setup, messages[4:-1])
    with Journal(tmp_path) as journal:
        assert journal.counts == {"dark": 1, "shot": 8}
        journal.rows("UPDATE frames SET body = substr(body, 1, 900) WHERE seq = 3")
        with pytest.raises(InputError, match="is damaged: a frame"):
            journal.message(journal.stream(("s", "1")), 3)


def test_frames_that_came_alone_are_compressed_later_and_stay_the_same(olivine, tmp_path):
    setup, dark, frames = Setup(olivine[0].instrument), *olivine[1:]
    messages = written((dark,), *np.tile(frames, (8, 1)))
    with Journal(tmp_path) as journal:
        journal.add_setup(setup)
        intake, before = Intake(setup, journal), journal.value("PRAGMA page_count")
        for message in messages:
            with intake.transaction() as receipt:
                intake.take(("s", "1"), [(check(message), pack(message))], receipt)
            if journal.frames.is_behind:
                with journal.transaction():
                    journal.frames.catch_up()
        (burst,) = journal.bursts()
        assert journal.messages_of(burst) == list(map(pack, messages))
        assert journal.rows("SELECT id FROM frames ORDER BY seq") == [(each["seq"],) for each in messages]
        pages = journal.value("PRAGMA page_count") - journal.value("PRAGMA freelist_count") - before
        assert pages * journal.page_size < 0.8 * 65 * frames[0].nbytes


def test_bursts_of_one_shot_in_one_commit_equal_an_offline_run(olivine, tmp_path):
    setup, dark, frames = Setup(olivine[0].instrument, olivine[0].models), *olivine[1:]
    bursts = [message for frame in frames for message in written((dark,), frame)]
    messages = [message | {"seq": seq} for seq, message in enumerate(bursts, 1)]
    log(tmp_path, setup, messages)
    offline = Pipeline(setup).process(map(check, messages))
    with Archive(tmp_path) as archive:
        assert numbers(archive.results()) == numbers(offline.results)
        jobs = [archive.job(number).stored() for number in range(1, archive.backlog + 1)]
    assert jobs == [job.stored() for job in offline.jobs]
    assert all({"Mg", "Si"} <= set(closed.result["elements"]) for closed in offline.closed)


def flipped(body, place):
    return body[:place] + bytes([body[place] ^ 4]) + body[place + 1 :]


def test_no_flipped_bit_gives_another_frame():
    packed = pack(written(np.random.default_rng(0).poisson(1000, 500).astype("u2"))[1])
    (body,) = Compressor().stored([(decode(packed), packed)])
    assert len(body) < len(packed)
    for place in range(1, len(body)):
        with suppress(ValueError):
            assert expanded(flipped(body, place)) == packed


@pytest.mark.parametrize("as_it_came", [False, True])
@pytest.mark.parametrize("place", [0, 3000])
def test_check_names_a_frame_with_a_flipped_bit(olivine, tmp_path, as_it_came, place):
    setup, dark, frames = olivine
    messages = written((dark,), *frames)
    messages[2]["crc"] = zlib.crc32(messages[2]["data"])
    log(tmp_path, setup, messages)
    with Journal(tmp_path) as journal:
        assert journal.check() == 10
        body = pack(messages[2]) if as_it_came else journal.value("SELECT body FROM frames WHERE seq = 3")
        journal.rows("UPDATE frames SET body = ? WHERE seq = 3", flipped(body, place))
        with pytest.raises(InputError, match="is damaged: message 3 of the stream 1 from s has changed"):
            journal.check()


def test_check_passes_frames_that_came_damaged(olivine, tmp_path):
    setup, dark, frames = olivine
    messages = written((dark,), *frames)
    messages[2]["crc"] = 1
    messages[3] |= {"crc": 1, "data": b"odd"}
    messages[4] |= {"crc": "none", "data": None}
    with Journal(tmp_path) as journal:
        journal.add_setup(setup)
        with (intake := Intake(setup, journal)).transaction() as receipt:
            intake.take(("s", "1"), [(decode(each), each) for each in map(pack, messages)], receipt)
        assert journal.counts["rejected"] == 3
        assert journal.check() == journal.last_seq


def test_check_and_draws_notice_a_change_in_a_job_s_frames(olivine, tmp_path):
    setup, dark, frames = olivine
    log(tmp_path, setup, written((dark,), frames[-1]))
    with Journal(tmp_path) as journal:
        spectrum = flipped(journal.value("SELECT spectrum FROM jobs"), 3000)
        journal.rows("UPDATE jobs SET spectrum = ?, result = 4", spectrum)
        with pytest.raises(InputError, match="the draws of burst 3 have changed"):
            journal.check()
        with pytest.raises(InputError, match="result 4 cannot be read"):
            journal.posterior(4)


def test_draws_says_why_a_posterior_has_none(olivine, tmp_path):
    setup, dark, _ = olivine
    log(tmp_path, setup, written((dark,), dark))
    with Journal(tmp_path) as journal:
        with pytest.raises(InputError, match="result 4 has no draws: it was not sampled"):
            journal.posterior(4)
        journal.rows("DELETE FROM results WHERE seq < 3")
        with pytest.raises(InputError, match="size has deleted it"):
            journal.posterior(2)
