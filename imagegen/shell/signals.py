"""The ways a command can end other than by returning a status."""

from imagegen.machine.values import Status


class ControlFlow(Exception):
    def __init__(self, status: Status = 0, levels: int = 0) -> None:
        super().__init__()
        self.status = status
        self.levels = levels


class Exit(ControlFlow):
    pass


class Return(ControlFlow):
    pass


class Break(ControlFlow):
    pass


class Continue(ControlFlow):
    pass


class AbandonLine(ControlFlow):
    """What bash does about a bad expansion: it goes on with the script's next line."""


class ShellError(Exception):
    """An error that ends the shell, such as an unset variable under `set -u`."""


class BadExpansion(ShellError):
    """A bad substitution, or bad arithmetic."""


class Unmodelled(Exception):
    """A program was given an option or an input that its model does not cover."""

    def __init__(self, reason: str | None = None) -> None:
        super().__init__()
        self.reason = reason
        """The unknown input, where that is the cause."""


class GiveUp(Exception):
    """The step cannot be followed: it is past a budget, or in a syntax that the model lacks."""
