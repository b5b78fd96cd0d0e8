"""Which images of a stack its registry has."""

from collections import defaultdict
from collections.abc import Iterable

from imagegen.image.images import Images
from imagegen.table.addresses import StackImage, image_of, recognise
from imagegen.table.facts import flavor_of
from imagegen.table.model import Release, Stack
from imagegen.table.table import Table
from imagegen.table.versions import dotted, numbers

Place = tuple[str, str]
"""A release and an Ubuntu."""


def published(table: Table, stack: Stack, images: Images, ubuntus: Iterable[str]) -> dict[Place, list[str]]:
    """The variants of each release that is no older than the table, the plainest first.

    `ubuntus` say which repositories to list, where each has its own. Raises SourceError.
    """
    oldest, found = table.oldest(stack), defaultdict(list)
    examples = (StackImage(dotted(oldest), ubuntu, stack.flavors[0]) for ubuntu in ubuntus)
    for repository in {image_of(table, stack, example)._replace(tag=None) for example in examples}:
        for tag in images.tags(repository.name):
            for image in recognise(table, stack, repository._replace(tag=tag)):
                if numbers(image.version) >= oldest:
                    found[image.version, image.ubuntu].append(image.variant)

    def richness(variant: str) -> tuple[bool, int, str]:
        return variant != flavor_of(variant), stack.flavors.index(flavor_of(variant)), variant

    return {place: sorted(variants, key=richness) for place, variants in found.items()}


def marked(row: Release, variants: list[str], today: str) -> Release:
    """With those of its images as gone that the registry does not have."""
    gone = tuple(variant for variant in row.images if variant not in variants)
    if gone == row.gone:
        return row
    return row._replace(gone=gone, source=f"{row.source.partition('; tags of')[0]}; tags of {today}")
