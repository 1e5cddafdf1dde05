import faulthandler
import sys
import traceback
from contextlib import contextmanager

import pytest

from shotline import InputError

HANG_S = 120


@pytest.fixture
def trial():
    """Runs one case, which may pass or raise `InputError`. Anything else fails the test, with its seed."""
    crashes = {}

    @contextmanager
    def trial(seed):
        faulthandler.dump_traceback_later(HANG_S, exit=True, file=sys.__stderr__)  # a kernel ignores signals
        try:
            yield
        except InputError:
            pass
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            crashes.setdefault(place[:2], f"seed {seed}: {traceback.format_exc(-4)}")
        finally:
            faulthandler.cancel_dump_traceback_later()

    yield trial
    assert not crashes, "\n".join(crashes.values())
