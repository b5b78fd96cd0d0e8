"""One question for each service. A probe yields what it sees, or raises SourceError."""

from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from imagegen.findings import Kind, SourceError
from imagegen.image.base import DPKG_STATUS
from imagegen.image.images import Images
from imagegen.managers.apt.archive.keys import dearmor
from imagegen.managers.apt.archive.release import NoRelease, fetch_release
from imagegen.managers.apt.archive.update import Archive
from imagegen.managers.apt.formats.config import Config
from imagegen.managers.apt.formats.lists import PackageList
from imagegen.managers.python.index.client import Indexes, Page
from imagegen.net.addresses import PYPI, PYTORCH_INDEXES
from imagegen.net.failures import BadAnswer
from imagegen.net.network import Network
from imagegen.report.escape import some
from imagegen.table import ubuntu as ubuntu_facts
from imagegen.table.addresses import StackImage, image_of
from imagegen.table.learning.images import contents_by_env
from imagegen.table.learning.pypi import linux_wheels
from imagegen.table.learning.repositories import source_entry
from imagegen.table.learning.tags import published
from imagegen.table.model import Deb, Release, Stack, Ubuntu
from imagegen.table.repositories import KnownRepository, known_packages, row_facts
from imagegen.table.table import Table
from imagegen.table.versions import numbers
from imagegen.table.wheels import COMPANIONS


class State(StrEnum):
    """The worst last."""

    OK = "ok"
    NEWER = "newer"
    DIFFERS = "differs"
    FAILED = "failed"


class Sight(NamedTuple):
    state: State
    text: str


Probe = Callable[[], Iterator[Sight]]


def probes(table: Table, network: Network) -> dict[str, Probe]:
    """By the service's name."""
    newest = {name: row for name, stack in table.stacks.items() if (row := _best_known(table, stack))}
    ubuntu = table.ubuntu_release(next((row.ubuntu for row in newest.values()), max(table.ubuntu)))
    found: dict[str, Probe] = {"Docker Hub: ubuntu": partial(_ubuntu_image, network, ubuntu)}
    for address in dict.fromkeys(each for pair in ubuntu_facts.ARCHIVES.values() for each in pair):
        found[address.partition("/")[0]] = partial(_ubuntu_archive, network, address, ubuntu)
    for name, row in newest.items():
        stack = table.stacks[name]
        found[f"{stack.title} images"] = partial(_vendor_images, table, network, row)
        found[f"{stack.title} apt repository"] = partial(_vendor_repository, table, network, row)
    return found | {
        "PyTorch's index": partial(_pytorch, table, network),
        "PyPI": partial(_pypi, table, network),
    }


def _best_known(table: Table, stack: Stack) -> Release | None:
    rows = (row for rows in table.versions(stack).values() for row in rows)
    usable = [
        r for r in rows if r.complete and r.arch == stack.architectures[0] and set(r.images) - set(r.gone)
    ]
    return usable[-1] if usable else None


def _newer(subject: str, offered: Iterable[str], known: Iterable[str]) -> Iterator[Sight]:
    theirs, ours = (max(versions, key=numbers, default="") for versions in (offered, known))
    if numbers(theirs) > numbers(ours):
        yield Sight(State.NEWER, f"it has {subject} {theirs}, and the table ends at {ours}")


def _ubuntu_image(network: Network, ubuntu: Ubuntu) -> Iterator[Sight]:
    """The one probe that reads a layer, since every check needs that of its base."""
    name = f"ubuntu:{ubuntu.version}"
    layers = [entry.layer for entry in Images(network).read(name, "linux/amd64").history if entry.layer]
    if not any(layer.contents and DPKG_STATUS in layer.contents.entries for layer in layers):
        raise BadAnswer(f"{name} has no dpkg status")
    yield Sight(State.OK, f"read the manifest, the config and the dpkg status of {name}")


def _ubuntu_archive(network: Network, address: str, ubuntu: Ubuntu) -> Iterator[Sight]:
    suite = ubuntu.codename + ("-security" if address.startswith("security.") else "")
    release = fetch_release(network, f"http://{address}/dists/{suite}", lenient=False, afresh=False)
    if isinstance(release, NoRelease):
        yield Sight(State.DIFFERS, f"it has no Release file for {suite}")
        return
    yield Sight(State.OK, f"read the Release file of {suite}")
    yield from _fields(release.fields, origin="Ubuntu", codename=ubuntu.codename)
    if not release.is_signed:
        yield Sight(State.DIFFERS, "it is not signed")


def _fields(found: dict[str, str], **expected: str) -> Iterator[Sight]:
    for name, value in expected.items():
        if value and found.get(name) != value:
            yield Sight(State.DIFFERS, f"its {name} is {found.get(name, '')!r}, and {value!r} in the table")


def _vendor_images(table: Table, network: Network, row: Release) -> Iterator[Sight]:
    stack, images = table.stacks[row.stack], Images(network)
    variant = next(variant for variant in reversed(row.images) if variant not in row.gone)
    reference = image_of(table, stack, StackImage(row.version, row.ubuntu, variant))
    tags = published(table, stack, images, [row.ubuntu])
    yield Sight(State.OK, f"listed the tags of {reference.name}")
    yield from _newer(stack.title, (version for version, _ in tags), table.versions(stack))
    known = (each for rows in table.versions(stack).values() for each in rows if each.ubuntu == row.ubuntu)
    missing = {
        image_of(table, stack, StackImage(each.version, each.ubuntu, name)).tag or "": None
        for each in known
        if each.complete
        for name in each.images
        if name not in (*each.gone, *tags.get((each.version, each.ubuntu), ()))
    }
    if missing:
        yield Sight(State.DIFFERS, f"it lacks tags that the table has: {some([*reversed(missing)])}")
    env = images.read_config(str(reference), f"linux/{row.arch}").env
    yield Sight(State.OK, f"read the config of {reference}")
    real = contents_by_env(stack, row_facts(table, row, variant), env)
    for key in (key for key in real if row.contents.get(key, real[key]) != real[key]):
        yield Sight(State.DIFFERS, f"its {key} is {real[key]}, and {row.contents[key]} in the table")


def _vendor_repository(table: Table, network: Network, row: Release) -> Iterator[Sight]:
    stack = table.stacks[row.stack]
    facts = row_facts(table, row, stack.flavors[-1])
    keys = {"/etc/apt/trusted.gpg.d/vendor.gpg": dearmor(network.download(facts["key_url"])[0]) or b""}
    apt = table.ubuntu_release(row.ubuntu).apt or None
    (result,) = Archive(network).update([source_entry(stack, facts)], [row.arch], keys, apt, Config())
    if result.error:
        raise result.error
    yield Sight(State.OK, f"read the index of {facts['repository']}, and its signature fits the key")
    for listed in result.lists[:1]:
        fields = {"origin": listed.origin, "label": listed.label}
        yield from _fields(fields, origin=stack.repository.origin, label=stack.repository.label)
    debs = {
        deb[:2]: deb for deb in known_packages(table, KnownRepository(stack, facts, [row])) if deb.version
    }
    faults = {deb: fault for deb in debs.values() if (fault := _fault(deb, result.lists))}
    for fault in dict.fromkeys(faults.values()):
        names = [f"{deb.name}={deb.version}" for deb in faults if faults[deb] == fault]
        yield Sight(State.DIFFERS, f"{fault}: {some(names)}")


def _fault(deb: Deb, lists: Iterable[PackageList]) -> str | None:
    """The table's dependencies are reconstructed and partial, so each must be among the real ones."""
    packages = [
        each for listed in lists for each in listed.index.find(deb.name) if each.version == deb.version
    ]
    if not packages:
        return "it lacks packages that the table has"
    real = {relation.name for choices in packages[0].relations("depends") for relation in choices}
    lines = (line.removeprefix("Depends:") for line in deb.relations if line.startswith("Depends:"))
    if any(part.split()[0] not in real for line in lines for part in line.split(",")):
        return "the table has dependencies that these do not"
    return None


def _listed(page: Page, subject: str) -> list[str]:
    if page.error:
        raise page.error
    if not (versions := [each.version.public for each in linux_wheels(page.archives)]):
        raise BadAnswer(f"it lists no wheel of {subject}")
    return versions


def _pytorch(table: Table, network: Network) -> Iterator[Sight]:
    firm = [row for row in table.wheels if row.evidence != "weak"]
    row = max(
        firm, key=lambda each: (numbers(each.torch), each.stack == firm[0].stack, numbers(each.built_for))
    )
    indexes, index = Indexes(network), f"{PYTORCH_INDEXES}/{row.folder}"
    offered = _listed(indexes.page(index, "torch"), "torch")
    yield Sight(State.OK, f"listed torch in {index}")
    yield from _newer("torch", offered, (each.torch for each in table.wheels if each.folder == row.folder))
    for name in ("torch", *COMPANIONS):
        if (version := getattr(row, name)) and version not in _listed(indexes.page(index, name), name):
            yield Sight(State.DIFFERS, f"it lacks {name} {version}, which the table has")
    yield _metadata(indexes, indexes.page(index, "torch"))


def _pypi(table: Table, network: Network) -> Iterator[Sight]:
    indexes = Indexes(network)
    for name in ("torch", *(stack.pypi for stack in table.stacks.values() if stack.pypi)):
        offered = _listed(indexes.page(PYPI, name), name)
        yield Sight(State.OK, f"listed {name}")
        yield from _newer(name, offered, table.on_pypi(name))
    yield _metadata(indexes, indexes.page(PYPI, "torch"))


def _metadata(indexes: Indexes, page: Page) -> Sight:
    """It comes from another host than the page, or through a ranged read."""
    link = max(linux_wheels(page.archives), key=lambda wheel: wheel.version).link
    indexes.metadata(link)
    return Sight(State.OK, f"read the metadata of {link.filename}")


def run(probe: Probe) -> list[Sight]:
    """A server that says there is no such thing has answered, and contradicts the table."""
    sights = []
    try:
        for sight in probe():
            sights.append(sight)
    except SourceError as error:
        is_answer = error.finding.kind is Kind.ERROR
        fix = f"; {error.finding.fix}" if error.finding.fix and not is_answer else ""
        sights.append(Sight(State.DIFFERS if is_answer else State.FAILED, error.brief + fix))
    return sights
