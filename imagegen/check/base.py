"""A base image as a machine: its layers laid over each other, and the history of unread ones replayed."""

from collections.abc import Sequence
from dataclasses import replace

from imagegen import codes
from imagegen.check.commands import run_command
from imagegen.check.sources import Sources
from imagegen.dockerfile.history import recorded_instruction, recorded_run, recorded_settings
from imagegen.findings import Finding, Kind, weakest
from imagegen.image.base import DPKG_STATUS, EXTENDED_STATES, BaseImage, LayerContents
from imagegen.machine.filesystem import Blur, Edits, FileSystem, normalised
from imagegen.machine.joining import joined
from imagegen.machine.machine import Machine, is_not_apt_state
from imagegen.machine.values import Place, from_text, is_known, to_text
from imagegen.managers.apt.archive.update import SourceResult
from imagegen.managers.apt.formats.status import DpkgState
from imagegen.managers.apt.programs.debs import files_of
from imagegen.shell.budget import Budget
from imagegen.shell.run.routes import explore
from imagegen.shell.state import Process

_DEBIAN_NAMES = {"386": "i386", "ppc64le": "ppc64el", "arm": "armhf", "mips64le": "mips64el"}
_UNDESCRIBED = "a large layer that the image's history does not describe"
_LOSES_TRACK = {codes.UNKNOWN_WORD, codes.UNMODELLED_COMMAND, codes.STEP_NOT_FOLLOWED}


def debian_architecture(platform: str) -> str:
    name = [*platform.split("/"), ""][1]
    return _DEBIAN_NAMES.get(name, name)


def machine_of(image: BaseImage, platform: str, sources: Sources) -> Machine:
    machine = Machine(FileSystem(), DpkgState(), debian_architecture(platform), base=image, replaying=True)
    has_status = [
        bool(e.layer and e.layer.contents and DPKG_STATUS in e.layer.contents.entries) for e in image.history
    ]
    recorded, budget = _Settings(image), Budget()
    for index, entry in enumerate(image.history):
        keyword, text = recorded_instruction(from_text(entry.created_by))
        recorded.follow(keyword, text)
        if entry.layer and entry.layer.contents:
            machine = _with_layer(machine, entry.layer.contents, image.partial)
        elif entry.layer:
            machine = replace(
                machine, files=machine.files.with_frame(Blur("a layer that was not read", is_not_apt_state))
            )
            if not text or (keyword == "COPY" and text.split()[-2:] == ["/", "/"]):
                machine = replace(machine, blind=_UNDESCRIBED, opaque=_UNDESCRIBED)
            elif keyword == "RUN":
                # A newer status already tells what this layer installed, so only its files matter.
                outside = _WithoutRepositories(sources) if any(has_status[index:]) else sources
                machine = _replayed(machine, text, recorded, outside, budget)
    files = machine.files.with_frame(Blur("the builder", _is_made_by_builder))
    if image.partial:
        files = files.with_frame(Blur("the real image", is_not_apt_state))
    shell = files.find("/bin/sh", follow_last=False)
    return replace(
        machine,
        files=files,
        base_dpkg=machine.dpkg,
        status_file=files.find(DPKG_STATUS),
        whole=not image.partial and shell is not None and shell.kind != "unknown",
        replaying=False,
        lists={},
        evidence=weakest([image.evidence, machine.evidence]),
        log=(),
        guess=None,
    )


def _is_made_by_builder(path: str) -> bool:
    return path.split("/")[1] in ("proc", "sys", "dev") or path in (
        "/etc/hosts",
        "/etc/resolv.conf",
        "/etc/hostname",
    )


class _Settings:
    """ENV and WORKDIR at a point in the history."""

    def __init__(self, image: BaseImage) -> None:
        self.env = {from_text(name): from_text(value) for name, value in image.env.items()}
        self.directory = "/"

    def follow(self, keyword: str, text: str) -> None:
        if keyword == "ENV":
            self.env |= recorded_settings(text, self.env)
        elif keyword == "WORKDIR":
            self.directory = normalised(self.directory, text)


class _WithoutRepositories:
    def __init__(self, sources: Sources) -> None:
        self.download, self.uses_tls = sources.download, sources.uses_tls

    def update(self, *_: object, **__: object) -> Sequence[SourceResult]:
        return ()


def _with_layer(machine: Machine, contents: LayerContents, partial: bool) -> Machine:
    hidden = frozenset(map(from_text, contents.removed | contents.emptied))
    files = FileSystem((Edits(files_of(contents.entries), hidden), *machine.files.frames))
    machine = replace(machine, files=files)
    if architectures := _text(files, "/var/lib/dpkg/arch").split():
        machine = replace(
            machine, foreign_architectures=tuple(a for a in architectures if a != machine.architecture)
        )
    if DPKG_STATUS not in contents.entries:
        return machine
    if contents.entries[DPKG_STATUS].content is None:
        return replace(machine, blind="a dpkg status that is too large to read")
    dpkg = DpkgState.parse(_text(files, DPKG_STATUS), _text(files, EXTENDED_STATES), partial)
    # A status tells what is installed, and nothing of the sources that an unread layer may have added.
    return replace(machine, dpkg=dpkg, approximate=frozenset(), blind=None, unlisted=None, unseen_holds=None)


def _text(files: FileSystem, path: str) -> str:
    file = files.find(path)
    return to_text(file.content) if file and is_known(file.content) else ""


def _replayed(
    machine: Machine, text: str, settings: _Settings, outside: Sources | _WithoutRepositories, budget: Budget
) -> Machine:
    build_args, argv = recorded_run(text)
    variables = {"HOME": "/root", **settings.env, **build_args}
    process = Process({**variables}, set(variables), settings.directory)
    endings = explore(machine, process, outside, Place("", 0), lambda shell: run_command(shell, argv), budget)
    mentions_apt = "apt" in text or "dpkg" in text
    survivors = [ending.machine for ending in endings if not ending.status]
    is_lost = not survivors and mentions_apt
    result = replace((survivors or [endings[0].machine])[0], log=())
    for other in survivors[1:]:
        both = joined(result, replace(other, log=()), "a condition in the image's history", exactly=False)
        result, is_lost = both or result, is_lost or both is None
    events = (event.what for ending in endings for event in ending.machine.log)
    if is_lost or any(
        isinstance(what, Finding) and what.kind is Kind.UNKNOWN and what.code in _LOSES_TRACK
        for what in events
    ):
        return replace(result, blind=f"a large layer whose command cannot be followed: {to_text(text)[:60]}…")
    return result
