"""The errors that users meet. The command line prints them without a traceback."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

LEFT_OUT = "Left out: "


class InputError(ValueError):
    """A file, option or message is wrong. The text says which, what was found and what was expected."""


class DaemonError(ConnectionError):
    """The daemon does not answer, or refuses."""


def needs_extra(what: str, package: str, extra: str) -> str:
    """What to tell the user who asks for something that only an extra installs."""
    return f"{what} needs {package}: pip install '.[{extra}]' in shotline's folder"


def describe_missing(error: ModuleNotFoundError) -> str:
    """What to tell the user of an install that lacks a package, as the onboard one does."""
    package = (error.name or "").partition(".")[0]
    return f"this needs the package {package}, which is not installed. Use a full install"


@contextmanager
def left_out_if_bad(remarks: list[str]) -> Iterator[None]:
    """Turn an `InputError` into a remark, so that one bad file does not stop the reading of a folder."""
    try:
        yield
    except InputError as error:
        remarks.append(f"{LEFT_OUT}{error}")


def with_first_left_out(fault: str, remarks: Sequence[str]) -> str:
    """A `fault` of a whole folder, and why the first of its files was left out, if any was."""
    reasons = [remark.removeprefix(LEFT_OUT) for remark in remarks if remark.startswith(LEFT_OUT)]
    return f"{fault}. {len(reasons)} left out. The first: {reasons[0]}" if reasons else fault
