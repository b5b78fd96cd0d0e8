"""Recognising a stack's images and repositories by their addresses."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from imagegen.image.reference import Reference, parse_reference
from imagegen.table.facts import PLACEHOLDER, must_fill, release_facts
from imagegen.table.model import Stack
from imagegen.table.table import Table
from imagegen.table.versions import in_full

_NUMBERS = re.compile(r"\d{1,9}(?:\.\d{1,9})+", re.ASCII)


class StackImage(NamedTuple):
    version: str
    ubuntu: str
    variant: str


@cache
def _shape(pattern: str) -> re.Pattern[str]:
    """What any completion of the pattern looks like, with its Ubuntu and its variant captured."""
    captured = {"ubuntu": r"(?P<ubuntu>\d\d\.\d\d)", "variant": r"(?P<variant>[a-z0-9-]+)"}
    parts = PLACEHOLDER.split(pattern)
    return re.compile(
        "".join(captured.pop(part, ".*?") if i % 2 else re.escape(part) for i, part in enumerate(parts))
    )


def image_of(table: Table, stack: Stack, image: StackImage) -> Reference:
    ubuntu = table.ubuntu_release(image.ubuntu)
    facts = release_facts(stack, image.version, ubuntu, stack.architectures[0], image.variant)
    return parse_reference(must_fill(stack.image, facts))


def recognise(table: Table, stack: Stack, reference: Reference) -> Iterator[StackImage]:
    """The release and the variants that would have exactly this name."""
    match = _shape(stack.image).fullmatch(str(reference))
    release = _NUMBERS.search(reference.tag or "")
    if not match or not release or "ubuntu" not in match.groupdict():
        return
    version = in_full(release[0])
    for variant in [match["variant"]] if "variant" in match.groupdict() else stack.flavors:
        image = StackImage(version, match["ubuntu"], variant)
        if _is_variant(stack, variant) and image_of(table, stack, image) == reference:
            yield image


def _is_variant(stack: Stack, variant: str) -> bool:
    library, _, flavor = variant.rpartition("-")
    tags = ("", *(each.image_tag for each in stack.libraries.values()))
    return flavor in stack.flavors and library.rstrip("0123456789") in tags


def could_be(pattern: str, address: str) -> bool:
    """A quick test that spares completing the pattern for every release."""
    return address.startswith(pattern.partition("{")[0].partition("://")[2])
