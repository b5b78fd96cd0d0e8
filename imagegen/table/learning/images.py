"""Learning a stack's releases from the ENV of its images."""

import re
from collections import defaultdict
from collections.abc import Mapping

from imagegen import codes
from imagegen.findings import SourceError
from imagegen.image.images import Images
from imagegen.net.failures import BadAnswer
from imagegen.net.parallel import parallel_map
from imagegen.table.addresses import StackImage, image_of
from imagegen.table.facts import Facts, flavor_of, has_flavor, release_facts
from imagegen.table.learning.lesson import Lesson
from imagegen.table.learning.tags import Place, marked, published
from imagegen.table.libraries import compose_deb
from imagegen.table.model import NONE, Release, Stack
from imagegen.table.rows import DEB_VERSION
from imagegen.table.versions import dotted, numbers


def learn_images(lesson: Lesson, stack: Stack) -> None:
    """Raises SourceError if the tags cannot be listed."""
    table, images = lesson.before, Images(lesson.network)
    if not (tags := published(table, stack, images, table.ubuntu)):
        raise BadAnswer(f"the registry lists no image of {stack.title} at all, which cannot be right")
    rows = [row for rows in table.versions(stack).values() for row in rows]
    described: dict[Place, set[str]] = defaultdict(set)
    for row in (row for row in rows if row.complete):
        described[row.version, row.ubuntu] |= set(row.images)
    unread = [place for place, variants in tags.items() if not set(variants) <= described[place]]
    # The newest first, in case the registry's limit on pulls ends the reading.
    unread.sort(key=lambda place: numbers(place[0]), reverse=True)
    learned = parallel_map(lambda place: _read(lesson, stack, images, place, tags[place]), unread)
    latest = {row[:4]: row for row in (*rows, *(row for group in learned for row in group))}
    current = (marked(row, tags.get((row.version, row.ubuntu), []), lesson.today) for row in latest.values())
    lesson.releases += [row for row in current if row != table.releases.get(row[:4])]


def _read(lesson: Lesson, stack: Stack, images: Images, place: Place, variants: list[str]) -> list[Release]:
    """A variant has the ENV of those that it is built on, so one or two configs tell all."""
    table = lesson.before
    fullest = max(reversed(variants), key=lambda variant: stack.flavors.index(flavor_of(variant)))
    telling = dict.fromkeys((fullest, variants[-1]))
    references = [image_of(table, stack, StackImage(*place, variant)) for variant in telling]
    source = f"ENV of {references[0].mirrored(lesson.network.mirrors)[1]} on {lesson.today}"
    rows = []
    for arch in stack.architectures:
        known = table.releases.get((stack.name, *place, arch))
        try:
            configs = [images.read_config(str(reference), f"linux/{arch}") for reference in references]
        except SourceError as error:
            if error.finding.code != codes.PLATFORM_NOT_FOUND:
                lesson.problems.append(error.brief)
                return []
            if known and not known.complete:
                rows.append(Release(stack.name, *place, arch, (), (), {}, "registry", source))
            continue
        env = {key: value for config in configs for key, value in config.env.items()}
        facts = release_facts(stack, place[0], table.ubuntu_release(place[1]), arch, fullest)
        contents = {
            **contents_by_env(stack, facts, env),
            **(known.contents if known and known.complete else {}),
        }
        rows.append(Release(stack.name, *place, arch, tuple(variants), (), contents, "registry", source))
    return rows


def contents_by_env(stack: Stack, facts: Facts, env: Mapping[str, str]) -> dict[str, str]:
    contents = {}
    for key, variables in stack.learn.items():
        value = next((env[name] for name in variables if env.get(name)), "")
        version, library = value.rpartition("=")[2], stack.libraries.get(key)
        if library and version and "=" not in value:
            version = compose_deb(library, dotted(numbers(version)), facts) or ""
        if re.fullmatch(DEB_VERSION, version):
            contents[key] = version
        elif library and not value and not library.image_tag and has_flavor(stack, library, facts["flavor"]):
            contents[key] = NONE
    return contents
