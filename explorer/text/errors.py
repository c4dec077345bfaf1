"""The errors whose messages are meant for users. Any other exception is a bug."""


class InputError(ValueError):
    """What the user gave cannot be used. The one argument is a sentence that says why."""


class TransientError(InputError):
    """A failure that may not happen next time, and so is reported once and not kept."""
