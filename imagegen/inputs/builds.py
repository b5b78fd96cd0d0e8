"""What `check -f` and `check --workflow` share: platforms and names."""

import re
from collections.abc import Iterable

from imagegen.image.reference import normal_platform

DEFAULT_PLATFORM = "linux/amd64"


def parse_platforms(text: str) -> list[str]:
    """Platforms as Docker spells them. Raises ValueError for a word that is none."""
    platforms = {normal_platform(word): word for word in text.replace(",", " ").split()}
    for platform, word in platforms.items():
        if not re.fullmatch(
            r"linux/(amd64|arm64|arm|386|ppc64le|s390x|riscv64|mips64le|loong64)(/v[0-9]+)?", platform
        ):
            raise ValueError(f"{word!r} is no Linux platform, such as linux/amd64 or linux/arm64")
    return list(platforms)


def cell_name(words: Iterable[str], platform: str) -> str:
    return "-".join([*filter(None, words), platform.removeprefix("linux/")])
