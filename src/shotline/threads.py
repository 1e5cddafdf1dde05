"""Linear algebra on one thread."""

import os
from contextlib import AbstractContextManager
from functools import cache

import scipy.linalg  # noqa: F401  (the controller sees only the libraries that are already loaded)
from threadpoolctl import ThreadpoolController

THREADS = min(os.cpu_count() or 1, 4)
"""For independent pieces of work, whose results do not depend on this number."""
_controller = cache(ThreadpoolController)


def one_thread() -> AbstractContextManager[object]:
    """numpy and scipy each bring a thread pool. On small matrices the two only get in each other's way,
    and the number of threads would change the last digits of a seeded result.
    """
    limit: AbstractContextManager[object] = _controller().limit(limits=1, user_api="blas")
    return limit
