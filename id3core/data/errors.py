"""The one error that bad input raises."""


class InputError(ValueError):
    """Input that cannot be used. The message is fit to show a student."""
