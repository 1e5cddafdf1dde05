"""The errors that users meet. The command line prints them without a traceback."""


class InputError(ValueError):
    """A file, option or message is wrong. The text says which, what was found and what was expected."""


class DaemonError(ConnectionError):
    """The daemon does not answer, or refuses."""
