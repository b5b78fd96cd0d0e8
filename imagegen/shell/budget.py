"""How much work one step may take, so that a script that never ends still gets an answer."""

from imagegen.shell.signals import GiveUp

MAX_COMMANDS = 50_000
MAX_STRING_BYTES = 4 * 2**20
APT_COMMAND_COST = 200
_BYTES_PER_COMMAND = 2048


class Budget:
    def __init__(self) -> None:
        self.left = MAX_COMMANDS

    def spend(self, commands: int = 1) -> None:
        self.left -= commands
        if self.left < 0:
            raise GiveUp(f"it runs more than {MAX_COMMANDS:,} commands, and may never end")

    def reserve(self, size: int) -> None:
        """Account for a string before it is made."""
        if size > MAX_STRING_BYTES:
            raise GiveUp(f"it makes a string of more than {MAX_STRING_BYTES // 2**20} MiB")
        self.spend(size // _BYTES_PER_COMMAND)

    def sized(self, text: str) -> str:
        self.reserve(len(text))
        return text
