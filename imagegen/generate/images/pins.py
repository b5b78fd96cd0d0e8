"""What a lock fixes in a rendered Dockerfile."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class LockedPins:
    bases: Mapping[str, str] = field(default_factory=dict)
    """Digests, by the reference that FROM has without one."""
    packages: Mapping[str, str] = field(default_factory=dict)
    python: Mapping[str, str] = field(default_factory=dict)


def shared_pins(pins: Sequence[LockedPins]) -> LockedPins:
    """What the architectures that share a Dockerfile agree on."""

    def common(mappings: Sequence[Mapping[str, str]]) -> dict[str, str]:
        return {
            key: value for key, value in mappings[0].items() if all(m.get(key) == value for m in mappings)
        }

    return LockedPins(
        common([each.bases for each in pins]),
        common([each.packages for each in pins]),
        common([each.python for each in pins]),
    )
