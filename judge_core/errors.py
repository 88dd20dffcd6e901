"""The root of every expected fault. Any other exception is a bug."""

from judge_core.i18n import Message


class JudgeError(Exception):
    """A fault of the input or the environment, with a message that names the cause."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message

    def __str__(self) -> str:
        return self.message.render()


class InputError(JudgeError):
    """A file or a text that cannot be used: damaged, of the wrong kind, or past a limit."""
