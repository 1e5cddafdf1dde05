"""The one error that stands for bad input. The command line prints it without a traceback."""


class InputError(ValueError):
    """A file, option or message is wrong. The text says which, what was found and what was expected."""
