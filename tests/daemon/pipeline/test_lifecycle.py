from itertools import product

import pytest
from support.rig import bench_frame, written

from shotline import Setup
from shotline.daemon.journal.writer import Journal
from shotline.daemon.pipeline.lifecycle import TRANSITIONS, Event, State
from shotline.daemon.protocol.messages import check
from shotline.daemon.protocol.wire import pack
from shotline.daemon.server.intake import Intake

START, SHOT, STOP = written(bench_frame(), level="dark-subtracted", name="b")
MESSAGES = {
    Event.START: START,
    Event.FRAME: SHOT,
    Event.STOP: STOP,
    Event.RESUMABLE_STOP: STOP | {"resumable": True},
    Event.GAP: {"v": 1, "source": "s", "stream": "1", "type": "skip"},
}
WAYS_TO = {
    State.CLOSED: [Event.START, Event.STOP],
    State.OPEN: [Event.START],
    State.PAUSED: [Event.START, Event.RESUMABLE_STOP],
}


@pytest.mark.parametrize(("state", "event"), list(product(State, Event)), ids=lambda each: each.name)
def test_the_daemon_does_what_the_table_says(bench, tmp_path, state, event):
    with Journal(tmp_path / "data") as journal:
        journal.add_setup(setup := Setup.load(bench))
        intake = Intake(setup, journal)
        for seq, each in enumerate([*WAYS_TO[state], event], 1):
            fields = MESSAGES[each] | {"seq": seq}
            with intake.transaction() as receipt:
                intake.take(("s", "1"), [(check(fields), pack(fields))], receipt)
        reached = journal.stream(("s", "1")).state
    kinds, step = [result["type"] for result in receipt.results], TRANSITIONS.get((state, event))
    assert ("rejected" in kinds) == (step is None)
    assert (reached, "burst" in kinds) == ((step.to, step.gives_result) if step else (state, False))
