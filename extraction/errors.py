"""The errors that callers are expected to handle."""


class InputError(ValueError):
    """The user's file or choice cannot be used. The message names the cause and is fit to show."""
