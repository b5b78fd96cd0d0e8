"""What the table makes of one combination of axis values."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    values: dict[str, str]
