"""Variables that remember which of them were read."""

from collections.abc import Iterator, Mapping
from typing import Any


class Watched(dict[str, str]):
    """Adds to `read` the name of each variable whose value is looked at, by whatever means."""

    def __init__(self, variables: Mapping[str, str], read: set[str]) -> None:
        super().__init__(variables)
        self.read = read

    def __getitem__(self, name: str) -> str:
        self.read.add(name)
        return super().__getitem__(name)

    def get(self, name: str, default: Any = None) -> Any:
        self.read.add(name)
        return super().get(name, default)

    def __iter__(self) -> Iterator[str]:
        """With one of its own, `dict(…)` and `**` go through `__getitem__`."""
        return super().__iter__()

    def items(self) -> Any:
        self.read.update(self)
        return super().items()

    def values(self) -> Any:
        self.read.update(self)
        return super().values()

    def unwatched(self) -> dict[str, str]:
        """For one who goes on to note its own reads in `read`."""
        return dict(super().items())
