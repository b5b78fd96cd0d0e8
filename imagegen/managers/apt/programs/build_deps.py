"""`build-dep` and `satisfy`, as the install of a made-up package that has those dependencies."""

import re
from collections.abc import Iterator
from dataclasses import replace

from imagegen import codes
from imagegen.machine.doubts import Topic
from imagegen.managers.apt.archive.contents import Contents
from imagegen.managers.apt.command.line import FILE_PREFIXES, Command, Word
from imagegen.managers.apt.command.result import CommandResult
from imagegen.managers.apt.errors import AptError
from imagegen.managers.apt.formats.package import Package
from imagegen.managers.apt.programs.view import AptView
from imagegen.shell.interface import Shell

NAME = "the-dependencies-asked-for"
FILE = f"./{NAME}.deb"
_UNMODELLED = ("APT::Get::Host-Architecture", "APT::Build-Profiles", "APT::Get::Indep-Only")


def require_source_entries(shell: Shell, view: AptView, command: Command) -> None:
    is_by_name = any(
        not word.text.startswith(FILE_PREFIXES) and word.text != "." for word in command.operands
    )
    is_certain = not view.unreadable and not shell.machine.doubts.about(Topic.SOURCES)
    if is_by_name and not any(entry.type == "deb-src" for entry in view.sources) and is_certain:
        message = f"{command.verb} needs a deb-src source, and the image has none: add one, and update"
        raise AptError(codes.NO_SOURCE_ENTRIES, message, index=command.operands[0].position)


def as_install(shell: Shell, view: AptView, command: Command) -> tuple[Command, Package] | None:
    """None where the dependencies cannot be learnt."""
    if not command.operands or any(map(command.config.get, _UNMODELLED)):
        return None
    if command.verb == "satisfy":
        fields = _to_satisfy(command)
    elif (sources := _source_packages(shell, view, command)) is not None:
        fields = _of_sources(sources, command)
    else:
        return None
    architecture = shell.machine.system.architecture
    relations = {name: ", ".join(_for_architecture(text, architecture)) for name, text in fields.items()}
    package = Package({"package": NAME, "version": "1", "architecture": architecture, **relations})
    config = command.config.with_settings([("APT::Install-Recommends", "0")] * (command.verb == "build-dep"))
    operands = (Word(FILE, command.operands[0].position),)
    return replace(command, verb="install", operands=operands, config=config), package


def without_stand_in(outcome: CommandResult, package: Package) -> CommandResult:
    """What it asked for directly counts as installed by hand."""
    named = (relation.name for clause in package.relations("depends") for relation in clause)
    dpkg = outcome.dpkg.with_changes({}, [NAME]).with_auto(named, auto=False)
    return replace(
        outcome, dpkg=dpkg, installed=tuple(each for each in outcome.installed if each.key != NAME)
    )


def _to_satisfy(command: Command) -> dict[str, str]:
    texts = [word.text for word in command.operands]
    conflicts = (text.removeprefix("Conflicts:") for text in texts if text.startswith("Conflicts:"))
    depends = (text for text in texts if not text.startswith("Conflicts:"))
    return {"depends": ",".join(depends), "conflicts": ",".join(conflicts)}


def _source_packages(shell: Shell, view: AptView, command: Command) -> list[Package] | None:
    """Of each name, the source of the binary that apt would install, in that version."""
    offered = {
        (entry.uri, part) for entry in view.sources if entry.type == "deb-src" for part in entry.components
    }
    found = []
    for word in command.operands:
        binary = view.system.candidate(word.text)
        offers = (offer for offer in view.system.versions(word.text) if binary and offer.package is binary)
        lists = (each for offer in offers for each in offer.lists if (each.uri, each.component) in offered)
        index = next(filter(None, map(shell.service(Contents).source_packages, lists)), None)
        sources = index.find(binary.source) if index and binary else []
        found += [each for each in sources if binary and each.version == binary.source_version][:1]
    return found if len(found) == len(command.operands) else None


def _of_sources(sources: list[Package], command: Command) -> dict[str, str]:
    parts = ("", "-arch") if command.config.flag("APT::Get::Arch-Only") else ("", "-arch", "-indep")
    fields = {
        kind: ",".join(source.fields.get(f"build-{kind}{part}", "") for source in sources for part in parts)
        for kind in ("depends", "conflicts")
    }
    return fields | {"depends": f"build-essential,{fields['depends']}"}


def _for_architecture(field: str, architecture: str) -> Iterator[str]:
    """The clauses that hold on this architecture with no build profile, without their restrictions."""
    for clause in field.split(","):
        kept = [
            re.sub(r"\[.*?\]|<[!a-z][^>]*>|:native|:any", "", each).strip()
            for each in clause.split("|")
            if each.strip() and _applies(each, architecture)
        ]
        if kept:
            yield " | ".join(kept)


def _applies(relation: str, architecture: str) -> bool:
    profiles = [terms.split() for terms in re.findall(r"<([!a-z][^>]*)>", relation)]
    if profiles and not any(all(term.startswith("!") for term in terms) for terms in profiles):
        return False
    listed = "".join(re.findall(r"\[(.*?)\]", relation)).split()
    spellings = {architecture, "any", "linux-any", f"any-{architecture}", f"linux-{architecture}"}
    is_listed = any(name.removeprefix("!") in spellings for name in listed)
    return not listed or is_listed != listed[0].startswith("!")
