"""Completing a stack's patterns: its addresses, and what a flavor or a library's build holds."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from imagegen.errors import InputError
from imagegen.managers.apt.archive.keys import STAND_IN_PREFIX
from imagegen.table.model import NONE, Build, Deb, Layer, Library, Stack, Ubuntu, Variable
from imagegen.table.versions import applies, numbers

Facts = Mapping[str, str]
PLACEHOLDER = re.compile(r"(?<!\$)\{(\w+)\}")


def fill(pattern: str, facts: Facts) -> str | None:
    """None when a fact that the pattern needs is not known."""
    try:
        return PLACEHOLDER.sub(lambda match: facts[match[1]], pattern)
    except KeyError:
        return None


def must_fill(pattern: str, facts: Facts) -> str:
    if (text := fill(pattern, facts)) is None:
        missing = next(name for name in PLACEHOLDER.findall(pattern) if name not in facts)
        raise InputError(f"the table has no {missing!r} for Ubuntu {facts['ubuntu']}, and {pattern} needs it")
    return text


def _with_variables(variables: Iterable[Variable], facts: dict[str, str]) -> dict[str, str]:
    for name, pattern, when in variables:
        if name not in facts and applies(when, facts) and (value := fill(pattern, facts)) is not None:
            facts[name] = value
    return facts


def stand_in_key(name: str) -> bytes:
    return STAND_IN_PREFIX + name.encode()


def release_facts(
    stack: Stack, version: str, ubuntu: Ubuntu, arch: str, variant: str = "", contents: Facts | None = None
) -> dict[str, str]:
    major, minor = (*numbers(version), 0)[:2]
    facts = {
        **{key: value for key, value in (contents or {}).items() if value != NONE},
        stack.name: version,
        "version": version,
        "major": str(major),
        "minor": str(minor),
        "short": version.removesuffix(".0"),
        "ubuntu": ubuntu.version,
        "distro": ubuntu.version.replace(".", ""),
        **({"codename": ubuntu.codename} if ubuntu.codename else {}),
        "arch": arch,
        "variant": variant,
        "flavor": flavor_of(variant),
    }
    _with_variables(stack.variables, facts)
    facts["repository"] = must_fill(stack.repository.url, facts)
    facts["key_url"] = must_fill(stack.repository.key, facts)
    facts["key_file"] = stand_in_key(facts["key_url"].rpartition("/")[2]).decode()
    return facts


def flavor_of(variant: str) -> str:
    return variant.rpartition("-")[2]


def library_facts(library: Library, facts: Facts, deb: str, version: str) -> dict[str, str]:
    own = {"deb": deb, "lib": version, "lib_major": version.partition(".")[0]}
    return _with_variables(library.variables, {**facts, **own})


@dataclass
class Contents:
    packages: dict[str, Deb] = field(default_factory=dict)
    env: dict[str, str] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)

    def add(self, other: "Contents") -> None:
        self.packages |= other.packages
        self.env |= other.env
        self.files |= other.files


def stack_contents(stack: Stack, facts: Facts, roles: Collection[str]) -> Contents:
    """What the flavor in `facts` has of the stack itself, without its libraries."""
    flavors = _up_to(stack, facts["flavor"])
    return _contents((layer for layer in stack.layers if layer.flavor in flavors), facts, roles)


def has_flavor(stack: Stack, library: Library, flavor: str) -> bool:
    """Whether the flavor has the library as a matter of course."""
    return any(layer.flavor in _up_to(stack, flavor) for layer in library.layers)


def build_contents(stack: Stack, build: Build, facts: Facts, whole_family: bool = False) -> Contents:
    """A flavor that is too small to have the library gets what the first flavor with it has."""
    library = stack.libraries[build.library]
    first = next((flavor for flavor in stack.flavors if has_flavor(stack, library, flavor)), stack.flavors[0])
    flavors = () if whole_family else (*_up_to(stack, facts["flavor"]), first)
    layers = (layer for layer in library.layers if whole_family or layer.flavor in flavors)
    return _contents(layers, library_facts(library, facts, build.deb, build.version), ("shipped",), build.deb)


def _up_to(stack: Stack, flavor: str) -> Sequence[str]:
    return stack.flavors[: stack.flavors.index(flavor) + 1]


def _contents(layers: Iterable[Layer], facts: Facts, roles: Collection[str], version: str = "") -> Contents:
    """The first layer to name a package describes it. What needs an unknown fact is left out."""
    contents = Contents()
    for layer in layers:
        if layer.role not in roles or not applies(layer.when, facts):
            continue
        for deb in layer.packages:
            name = fill(deb.name, facts)
            relations = tuple(filter(None, (fill(relation, facts) for relation in deb.relations)))
            # A library's chain is all or nothing: without its relations a package would always install.
            if name and not (version and len(relations) < len(deb.relations)):
                known = fill(deb.version, facts) or version
                contents.packages.setdefault(name, Deb(name, known, deb.held, relations))
        contents.env |= filled(layer.env, facts)
        contents.files |= filled(layer.files, facts)
    return contents


def filled(patterns: Mapping[str, str], facts: Facts) -> dict[str, str]:
    pairs = ((fill(key, facts), fill(value, facts)) for key, value in patterns.items())
    return {key: value for key, value in pairs if key is not None and value is not None}


def shipped_builds(stack: Stack, facts: Facts) -> dict[str, Build]:
    """The libraries in the vendor's image of the variant in `facts`, as far as its contents are known."""
    return {
        name: Build(name, facts[name], facts["version"])
        for name, library in stack.libraries.items()
        if name in facts
        and has_flavor(stack, library, facts["flavor"])
        and facts["variant"].startswith(library.image_tag)
    }


def image_contents(stack: Stack, facts: Facts) -> Contents:
    contents = stack_contents(stack, facts, ("shipped", "image"))
    for build in shipped_builds(stack, facts).values():
        contents.add(build_contents(stack, build, facts))
    return contents
