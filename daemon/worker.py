"""A worker process: a job's number in on standard input, its posterior out as one line of JSON."""

import json
import os
import sys
from functools import lru_cache
from typing import cast

from shotline.daemon.archive import Archive
from shotline.models.emulation import Inference
from shotline.models.loading import parse_model


def work(folder: str, deadline_s: float) -> None:
    """Ends when the daemon does, however that ends, because the pipe closes."""
    with Archive(folder) as archive:

        @lru_cache(maxsize=8)
        def model(digest: str) -> Inference:
            return cast("Inference", parse_model(archive.asset(digest), digest))

        for line in sys.stdin:
            job = archive.job(int(line))
            result = json.dumps(job.run(model(job.model), deadline_s), allow_nan=False)
            try:
                print(result, flush=True)
            except BrokenPipeError:
                os._exit(0)  # an ordinary exit would flush again, and complain


if __name__ == "__main__":
    os.nice(10)
    work(sys.argv[1], float(sys.argv[2]))
