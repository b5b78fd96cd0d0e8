"""What apt itself would refuse."""

from imagegen import codes
from imagegen.findings import Code

_LIMITS = (codes.TOO_MANY_SOURCES, codes.REGEX_TOO_COSTLY)


class AptError(Exception):
    """A file or a command line on which apt stops with an error."""

    def __init__(
        self, code: Code, message: str, file: str = "", line: int | None = None, *, index: int | None = None
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.file = file
        self.line = line
        self.index = index
        """The position in argv of the word at fault."""

    @property
    def is_limit(self) -> bool:
        """Whether it is only this model that stops, so that apt's own answer is unknown."""
        return self.code in _LIMITS

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        return f"{place}: {self.message}" if place else self.message
