"""What every Python program's model does: look around, and end as a failure or as unchecked."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from imagegen import codes
from imagegen.findings import Finding, Kind, SourceError
from imagegen.machine.doubts import Doubt
from imagegen.machine.paths import Under
from imagegen.machine.values import PRESUMED, Status, from_bytes, is_known, to_text, unknown, why_unknown
from imagegen.managers.python.command.surroundings import Surroundings
from imagegen.managers.python.environments import changes
from imagegen.managers.python.environments.doubts import Leftovers, PackageFiles, in_any_environment
from imagegen.managers.python.environments.python import Scheme
from imagegen.managers.python.errors import Refused, Undecided
from imagegen.managers.python.formats.archives import Link
from imagegen.managers.python.index.client import Indexes
from imagegen.net.failures import Absent
from imagegen.net.network import Network
from imagegen.net.parallel import parallel_map
from imagegen.shell.interface import Shell

_TOPIC = "python"
_LOGIN = re.compile(r"UV_INDEX_\w+_PASSWORD|(UV|PIP)_KEYRING_PROVIDER")


class Run:
    """One pip, uv or venv command."""

    def __init__(self, shell: Shell, tool: str) -> None:
        self.shell = shell
        self.tool = tool
        self.indexes = Indexes(shell.service(Network))
        self.around = Surroundings(
            shell.files,
            shell.process.directory,
            shell.process.environment(),
            shell.place,
            shell.machine.system.whole,
            self._open_other,
        )
        self.scheme: Scheme | None = None
        """Where it installs, once that is known."""
        self.writes: tuple[str, ...] | None = None
        """The paths that it writes to, if it changes no environment."""
        self._is_sure = True
        self._note_logins()
        if shell.process.unset_means:
            self.around.caveats.append(f"its environment holds {why_unknown(shell.process.unset_means)}")

    def _note_logins(self) -> None:
        """Some private indexes answer 404 to a stranger."""
        around = self.around
        file = around.files.find(around.path(around.variables.get("NETRC") or f"{around.home}/.netrc"))
        if (file and file.kind == "file") or any(map(_LOGIN.fullmatch, around.variables)):
            around.logins.append("the build has a login for its indexes that the check has not")

    def _open_other(self, name: str) -> str:
        if "://" not in name:
            return self.shell.read_file(name)
        if not is_known(name) or self.shell.machine.system.replaying:
            return unknown(f"the content of {to_text(name)}")
        try:
            return from_bytes(self.indexes.text(to_text(name)))
        except Absent as error:
            raise Refused(codes.DOWNLOAD_FAILED, error.finding.message) from None
        except SourceError as error:
            return unknown(f"not read: {error.finding.message}")

    def unchecked(self, finding: Finding) -> None:
        self._is_sure = False
        self.shell.report(replace(finding, kind=Kind.UNCHECKED, repairs=(), topic=_TOPIC))

    def refuse(self, refusal: Refused, *doubts: str | None) -> None:
        """Raises it if it is proven. Otherwise the command is taken to get past this point."""
        doubt = next(filter(None, (*doubts, *self.around.caveats)), None)
        if doubt is None and not self.shell.machine.system.replaying:
            raise refusal
        self._unproven(refusal.finding, doubt)

    def _unproven(self, finding: Finding, doubt: str | None) -> None:
        self.unchecked(replace(finding, message=f"{finding.message}\nbut {doubt}, so this is not proven"))

    def may_fail(self) -> None:
        self._is_sure = False

    def end(self, action: Callable[[], Status]) -> Status:
        shell = self.shell
        if self.tool in ("pip", "uv", "virtualenv"):
            shell.files = shell.files.doubting(Doubt(f"`{self.tool}`", self._leftovers(), changes=False))
        try:
            status = action()
        except Refused as refusal:
            if not self.around.caveats and not shell.machine.system.replaying:
                shell.report(replace(refusal.finding, unproven=Kind.UNCHECKED, topic=_TOPIC))
                return shell.complain(refusal.finding.message)
            self._unproven(refusal.finding, next(iter(self.around.caveats), None))
            status = self.lose_track()
        except Undecided as error:
            message = f"this {self.tool} command is not checked: {error.reason}"
            self.unchecked(Finding(Kind.UNCHECKED, codes.PYTHON_UNCHECKED, message, fix=error.fix))
            status = self.lose_track()
        if status == 0 and (not self._is_sure or self.around.caveats):
            shell.doubt = f"whether `{self.tool}` succeeds"
            return PRESUMED
        return status

    def _leftovers(self) -> Leftovers:
        around = self.around
        named = [
            around.variables.get(name, "") for name in ("PIP_CACHE_DIR", "UV_CACHE_DIR", "XDG_CACHE_HOME")
        ]
        return Leftovers((f"{around.home}/.cache", *map(around.path, filter(None, named))))

    def may_leave_files_in(self, *folders: str) -> None:
        if paths := tuple(map(self.around.path, folders)):
            self.shell.files = self.shell.files.doubting(Doubt(f"`{self.tool}`", Under(paths), changes=False))

    def lose_track(self) -> Status:
        shell, cause = self.shell, self.cause
        if self.writes is not None:
            shell.doubt_files(cause, self.writes)
        elif self.scheme:
            changes.doubt_packages(shell, self.scheme, cause)
        else:
            shell.files = shell.files.doubting(Doubt(cause, in_any_environment))
        shell.write(unknown(f"the output of `{self.tool}`"))
        return 0

    @property
    def cause(self) -> str:
        shell = self.shell
        where = (
            "in the base image's history" if shell.machine.system.replaying else f"at line {shell.place.line}"
        )
        return f"`{self.tool}` {where}"

    def warn(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            self.shell.report(finding)


def only_prints(shell: Shell, what: str) -> Status:
    shell.doubt = f"whether `{what}` succeeds"
    shell.write(unknown(f"the output of `{what}`"))
    return PRESUMED


def lack_script(shell: Shell, files: PackageFiles, name: str) -> bool:
    """Whether none of these wheels that is still installed has the script. It reads the end of each."""
    indexes = Indexes(shell.service(Network))

    def may_have(link: Link) -> bool:
        try:
            return link.url.startswith("/") or name in indexes.scripts(link)
        except SourceError:
            return True

    if files.wheels is None:
        return False
    return not any(parallel_map(may_have, [link for path, link in files.wheels if shell.files.find(path)]))
