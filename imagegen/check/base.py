"""A base image as a machine: its layers laid over each other, and the history of unread ones replayed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from imagegen import codes
from imagegen.check.commands import run_command
from imagegen.dockerfile.history import recorded_instruction, recorded_run, recorded_settings
from imagegen.findings import Finding, Kind, weakest
from imagegen.image.base import DPKG_STATUS, UNREAD, BaseImage, LayerContents
from imagegen.machine.doubts import Doubt, Topic
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.frames import Edits
from imagegen.machine.layers import files_of
from imagegen.machine.machine import Machine, System
from imagegen.machine.paths import Under, is_under, normalised
from imagegen.machine.trace import Trace
from imagegen.machine.values import Place, from_text, to_text
from imagegen.managers.apt.archive.update import SourceResult
from imagegen.managers.apt.servers import Repositories
from imagegen.shell.budget import Budget
from imagegen.shell.interface import Outside
from imagegen.shell.run.routes import explore
from imagegen.shell.state import Process

_DEBIAN_NAMES = {"386": "i386", "ppc64le": "ppc64el", "arm": "armhf", "mips64le": "mips64el"}
_UNDESCRIBED = "a large layer that the image's history does not describe"
_LOSES_TRACK = {codes.UNKNOWN_WORD, codes.UNMODELLED_COMMAND, codes.STEP_NOT_FOLLOWED}
_MADE_BY_BUILDER = Under(("/proc", "/sys", "/dev", "/etc/hosts", "/etc/resolv.conf", "/etc/hostname"))


def empty_machine(platform: str, outside: Outside) -> Machine:
    name = [*platform.split("/"), ""][1]
    machine = Machine(FileSystem(), System(_DEBIAN_NAMES.get(name, name)))
    for manager in outside.managers:
        machine = manager.prepared(machine)
    return machine


def machine_of(image: BaseImage, platform: str, outside: Outside) -> Machine:
    machine = empty_machine(platform, outside)
    machine = replace(machine, system=machine.system._replace(base=image, replaying=True))
    has_status = [
        bool(e.layer and e.layer.contents and DPKG_STATUS in e.layer.contents.entries) for e in image.history
    ]
    recorded, budget = _Settings(image), Budget()
    for index, entry in enumerate(image.history):
        keyword, text = recorded_instruction(from_text(entry.created_by))
        recorded.follow(keyword, text)
        if entry.layer and entry.layer.contents:
            machine = _with_layer(machine, entry.layer.contents, outside)
        elif entry.layer and keyword == "RUN" and text:
            # A newer status already tells what this layer installed, so only its files matter.
            services = {**outside.services, Repositories: _NoRepositories()}
            servers = replace(outside, services=services) if any(has_status[index:]) else outside
            machine = _replayed(machine, text, recorded, servers, budget)
        elif entry.layer:
            machine = machine.doubting(_doubt_about_layer(machine, keyword, text, recorded.directory))
    machine = _ready(machine, image)
    for manager in outside.managers:
        machine = manager.after_base(machine)
    return machine


def _doubt_about_layer(machine: Machine, keyword: str, text: str, directory: str) -> Doubt:
    if not text or (keyword == "COPY" and text.split()[-2:] == ["/", "/"]):
        return Doubt(_UNDESCRIBED, machine.anywhere, Topic.ALL_PACKAGES | Topic.SOURCES)
    folder = normalised(directory, text.split()[-1]) if keyword in ("COPY", "ADD") else "/"
    if machine.guards(folder := machine.files.resolve(folder)):
        return Doubt(UNREAD, Under((folder,)), Topic.SOURCES)
    is_above_sources = keyword in ("COPY", "ADD") and any(
        is_under(each, folder) for each in machine.states.guarded
    )
    return Doubt(
        UNREAD, Under((folder,), machine.states.guarded), Topic.SOURCES if is_above_sources else Topic.NONE
    )


@dataclass(frozen=True)
class _Unlisted:
    """What the image behind a stand-in may hold."""

    anywhere: Under
    lacks: frozenset[str]

    def __call__(self, path: str) -> bool:
        folder, _, name = path.rpartition("/")
        return self.anywhere(path) and not (name in self.lacks and folder.endswith("bin"))


def _ready(machine: Machine, image: BaseImage) -> Machine:
    files = machine.files.doubting(Doubt("the builder", _MADE_BY_BUILDER))
    shell = files.find("/bin/sh", follow_last=False)
    if image.partial or (shell is None and machine.is_debian):
        files = files.doubting(
            Doubt("the real image", _Unlisted(machine.anywhere, image.lacks), changes=False)
        )
    # What a base image gets wrong about /tmp is not the Dockerfile's failure.
    if (tmp := files.entry("/tmp")) and tmp.mode != 0o777:
        files = files.with_file("/tmp", tmp._replace(mode=None))
    is_whole = not image.partial and shell is not None and shell.kind != "unknown"
    system = machine.system._replace(whole=is_whole, replaying=False)
    if image.partial:
        machine = machine.doubting(Doubt("the real image", topics=Topic.SYSTEM_ACCOUNTS))
    trace = Trace(evidence=weakest([image.evidence, machine.trace.evidence]))
    return replace(machine, files=files, system=system, trace=trace)


class _Settings:
    """ENV, WORKDIR and USER at a point in the history."""

    def __init__(self, image: BaseImage) -> None:
        self.env = {from_text(name): from_text(value) for name, value in image.env.items()}
        self.directory = "/"
        self.is_root = True

    def follow(self, keyword: str, text: str) -> None:
        if keyword == "ENV":
            self.env |= recorded_settings(text, self.env)
        elif keyword == "WORKDIR":
            self.directory = normalised(self.directory, text)
        elif keyword == "USER":
            self.is_root = text.partition(":")[0] in ("0", "root")


class _NoRepositories:
    def update(self, *_: object, **__: object) -> Sequence[SourceResult]:
        return ()

    def uses_tls(self, url: str) -> bool:
        return False


def _with_layer(machine: Machine, contents: LayerContents, outside: Outside) -> Machine:
    hidden = frozenset(map(from_text, contents.removed | contents.emptied))
    machine = machine.with_files(FileSystem(Edits(files_of(contents.entries), hidden), machine.files))
    for manager in outside.managers:
        machine = manager.after_layer(machine, contents.entries)
    return machine


def _replayed(machine: Machine, text: str, settings: _Settings, outside: Outside, budget: Budget) -> Machine:
    build_args, argv = recorded_run(text)
    variables = {"HOME": "/root", **settings.env, **build_args}
    process = Process({**variables}, set(variables), settings.directory)
    endings = explore(machine, process, outside, Place("", 0), lambda shell: run_command(shell, argv), budget)
    survivors = [ending.machine for ending in endings if not ending.status]
    is_lost = not survivors and ("apt" in text or "dpkg" in text)
    is_rough = len(endings) > 1 or not survivors or endings[0].complaint or not settings.is_root
    result = (survivors or [endings[0].machine])[0].with_empty_log()
    for other in survivors[1:]:
        both = result.joined(other.with_empty_log(), "a condition in the image's history", exactly=False)
        result, is_lost = both or result, is_lost or both is None
    events = (event.what for ending in endings for event in ending.machine.trace.log)
    if is_lost or any(
        isinstance(what, Finding) and what.kind is Kind.UNKNOWN and what.code in _LOSES_TRACK
        for what in events
    ):
        cause = f"a large layer whose command cannot be followed: {to_text(text)[:60]}…"
        result = result.doubting(Doubt(cause, topics=Topic.ALL_PACKAGES))
    # A history does not show what was mounted, so a step that reads from a mount seems to go wrong.
    return result.doubting(Doubt(UNREAD, result.anywhere)) if is_rough or is_lost else result
