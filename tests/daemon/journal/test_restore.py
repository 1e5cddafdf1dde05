"""A journal that goes back in time: from a backup, or from a plain copy."""

import shutil
import signal
from itertools import islice

import pytest
from support.rig import PATIENCE_S, bench_frame, run

from shotline import InputError, Sender, Subscriber
from shotline.daemon.journal.backup import back_up


def fire(sender, bursts):
    for _ in range(bursts):
        with sender.burst(level="dark-subtracted") as burst:
            burst.shot(bench_frame(1))
            burst.shot(bench_frame(2))
    sender.flush()


def copy_plainly(daemon, to):
    daemon.stop(signal.SIGTERM)
    shutil.copytree(daemon.data, to)
    daemon.start()


@pytest.mark.parametrize("plain", [False, pytest.param(True, marks=pytest.mark.long)])
def test_a_restore_is_another_history_and_what_it_lost_is_missing(serve, bench, tmp_path, plain):
    daemon, copy = serve("--instrument", bench), tmp_path / "copy"
    with Sender(daemon.address) as sender, Subscriber(daemon.address) as subscriber:
        fire(sender, 1)
        copy_plainly(daemon, copy) if plain else back_up(daemon.data, copy)
        fire(sender, 3)
        assert len(list(islice(subscriber, 12))) == 12
        before = daemon.status()["journal"]
        daemon.stop()
        daemon.data = copy
        daemon.start()
        fire(sender, 6)  # so that the new history is past the subscriber's place
        with pytest.raises(InputError, match="another journal"):
            subscriber.receive(PATIENCE_S)
    (missing,) = daemon.results("missing")
    assert (missing["frames"], missing["count"], missing["runs"]) == ("message", 12, [[5, 16]])
    assert len(daemon.results("burst")) == 7
    assert [each["previous_journal"] for each in daemon.results("restore")] == ([] if plain else [before])
    assert (daemon.status()["journal"] == before) == plain
    restarted = Subscriber(daemon.address, subscriber.seq, run=subscriber.run)
    with restarted, pytest.raises(InputError, match="another journal"):
        restarted.receive(PATIENCE_S)


@pytest.mark.long
def test_a_burst_that_a_restore_cut_goes_on_and_a_restart_is_the_same_history(serve, bench, tmp_path):
    daemon = serve("--instrument", bench)
    with Sender(daemon.address) as sender, sender.burst(level="dark-subtracted") as burst:
        for number in range(1, 10):
            burst.shot(bench_frame(number))
            sender.flush()
            if number == 3:
                run("journal", "backup", daemon.data, tmp_path / "copy")
            if number == 6:
                daemon.stop()
                daemon.data = tmp_path / "copy"
                daemon.start()
    assert [shot["shot"] for shot in daemon.results("shot")] == [1, 2, 3, 7, 8, 9]
    assert daemon.results("missing")[-1]["runs"] == [[4, 6]]
    with Subscriber(daemon.address) as first:
        first.receive(PATIENCE_S)
    daemon.stop()
    with Subscriber(daemon.start().address, first.seq, run=first.run) as second:
        assert second.receive(PATIENCE_S)["seq"] == 2
    assert len(daemon.results("restore")) == 1
