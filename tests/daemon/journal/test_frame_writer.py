"""Adding frames needs nothing outside the journal's folder."""

import numpy as np
import psutil
from support.rig import written

from shotline.daemon.journal.writer import Journal
from shotline.daemon.protocol.messages import check
from shotline.daemon.protocol.wire import pack


def test_compressing_deferred_frames_opens_no_scratch_file(tmp_path):
    frames = np.random.default_rng(0).integers(0, 2**16, (80, 6000), np.uint16)
    arrivals = [(check(each), pack(each)) for each in written(*frames)]
    process = psutil.Process()
    with Journal(tmp_path) as journal:
        stream, before = journal.stream(("s", "1")), process.num_fds()
        with journal.transaction():
            with journal.frames.adding(stream.id, arrivals[:-10]):
                pass
            for arrival in arrivals[-10:]:
                with journal.frames.adding(stream.id, [arrival]):
                    pass
            journal.frames.catch_up()
            assert process.num_fds() == before
