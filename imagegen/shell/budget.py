"""How much work one step may take, so that a script that never ends still gets an answer."""

from imagegen.shell.signals import GiveUp

MAX_COMMANDS = 50_000
MAX_STRING_BYTES = 4 * 2**20
PACKAGE_COMMAND_COST = 200
_BYTES_PER_COMMAND = 2048


class Budget:
    """A step's budget draws on that of its build, which is three times as large."""

    def __init__(self, build: "Budget | None" = None, limit: int | None = None) -> None:
        self._build = build
        self._limit = limit or (MAX_COMMANDS if build else 3 * MAX_COMMANDS)
        self.spent = 0

    @property
    def is_used_up(self) -> bool:
        return self.spent > self._limit

    def spend(self, commands: int = 1) -> None:
        self.spent += commands
        if self.spent > self._limit:
            subject = "it" if self._build else "the build"
            raise GiveUp(f"{subject} runs more than {self._limit:,} commands, and may never end")
        if self._build:
            self._build.spend(commands)

    def reserve(self, size: int) -> None:
        """Account for a string before it is made."""
        if size > MAX_STRING_BYTES:
            raise GiveUp(f"it makes a string of more than {MAX_STRING_BYTES // 2**20} MiB")
        self.spend(size // _BYTES_PER_COMMAND)

    def sized(self, text: str) -> str:
        if len(text) >= _BYTES_PER_COMMAND:
            self.reserve(len(text))
        return text
