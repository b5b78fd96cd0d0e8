"""pip."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from imagegen import codes
from imagegen.findings import Edit, Finding, Kind, Repair
from imagegen.machine.paths import parent_of
from imagegen.machine.values import Status, is_known, to_text, unknown, why_unknown
from imagegen.managers.python.command.options import Options, Tool, split_command
from imagegen.managers.python.command.pip import BOOLEANS, pip_options, pip_request
from imagegen.managers.python.environments import changes, debian
from imagegen.managers.python.environments.interpreters import (
    interpreter_in,
    located,
    python_at,
    python_of_script,
)
from imagegen.managers.python.environments.python import DEBIAN_SITE, Python, Scheme
from imagegen.managers.python.errors import Refused, Undecided
from imagegen.managers.python.formats.installed import Installed, Inventory
from imagegen.managers.python.programs import installing
from imagegen.managers.python.programs.pip_config import configure
from imagegen.managers.python.programs.running import Run, only_prints
from imagegen.shell.interface import Shell
from imagegen.shell.programs.search import refuse_missing

_ONLY_PRINT = frozenset(
    "list show freeze check debug hash help index inspect search completion cache".split()
)


def run(shell: Shell, argv: Sequence[str]) -> Status:
    started = Run(shell, "pip")
    if _only_asks(argv[1:]):
        return started.end(lambda: _answer(started, argv[1:]))

    def action() -> Status:
        script = located(shell, argv[0], started.around.caveats)
        interpreter = python_of_script(shell.machine, script)
        if status := refuse_missing(shell, interpreter, to_text(script)):
            return status
        return as_module(started, python_at(shell.machine, interpreter), argv[1:])

    return started.end(action)


def _only_asks(words: Sequence[str]) -> bool:
    command, rest = split_command("pip", words)
    return not command or command in _ONLY_PRINT or "--help" in rest or "-h" in rest


def _answer(run: Run, words: Sequence[str]) -> Status:
    run.writes = ()
    value = run.around.variables.get("PIP_NO_CACHE_DIR", "")
    is_off = "--no-cache-dir" in words or value.lower() in BOOLEANS  # Any of them turns the cache off.
    if (
        split_command("pip", words)[0] == "cache"
        and is_off
        and "--help" not in words
        and "--cache-dir" not in words
    ):
        message = "`pip cache` fails where the cache is turned off, as PIP_NO_CACHE_DIR does"
        raise Refused(codes.PIP_USAGE, message, fix="drop this command: there is no cache to empty")
    return only_prints(run.shell, "pip")


def as_module(run: Run, python: Python, words: Sequence[str]) -> Status:
    """`python -m pip`, which is also what the script does."""
    visible = installing.visible_packages(run, python)
    if (pip := visible.packages.get("pip")) is None:
        _refuse_without_pip(run, python, visible)
    if _only_asks(words):
        return _answer(run, words)
    is_debians = bool(pip and parent_of(pip.path or f"{DEBIAN_SITE}/") == DEBIAN_SITE)
    is_replaceable = pip is None or pip.is_doubted or (is_debians and visible.doubt)
    tool = Tool("pip", None if pip is None or is_replaceable else pip.version)
    return run_as(run, python, tool, words, is_debians)


def run_as(run: Run, python: Python, tool: Tool, words: Sequence[str], is_debians: bool = False) -> Status:
    command, rest = split_command("pip", words)
    run.scheme = python.scheme
    if not is_known(command):
        raise Undecided(f"what it does is {why_unknown(command)}")
    if command not in _COMMANDS:
        if command == "lock" or tool.version is None:
            raise Undecided(f"the check has no model of `pip {to_text(command)}`")
        raise Refused(codes.PIP_USAGE, f"pip has no command {to_text(command)!r}")
    installing.warn_of_redirects(run)
    options = pip_options(tool, command, rest, run.around, python.prefix)
    run.may_leave_files_in(*options.all("--cache-dir", "--src", "--log"))
    if other := options.last("--python"):
        python = python_at(run.shell.machine, interpreter_in(run.shell.files, run.around.path(other)))
        run.scheme = python.scheme
    if options.has("--require-virtualenv") and not python.is_venv and command != "config":
        raise Refused(codes.PYTHON_MISSING, f"pip is set to require a venv, and this is {python}")
    return _COMMANDS[command](_Pip(run, python, tool, options, is_debians))


def _refuse_without_pip(run: Run, python: Python, visible: Inventory) -> None:
    machine = run.shell.machine
    if not machine.system.whole or visible.doubt or (python.is_debian and debian.unlisted(machine)):
        return
    fix, repairs = (
        "run `python -m ensurepip` first, or make the venv with `uv venv --seed`",
        tuple[Repair, ...](),
    )
    if python.is_debian:
        fix, repairs = "install python3-pip before this line", (Repair(packages=("python3-pip",)),)
    raise Refused(codes.PYTHON_MISSING, f"{python} has no module pip", fix=fix, repairs=repairs)


class _Pip:
    def __init__(self, run: Run, python: Python, tool: Tool, options: Options, is_debians: bool) -> None:
        self._run, self._shell = run, run.shell
        self._python = python
        self._tool = tool
        self._options = options
        self._is_debians = is_debians

    def _require_unmanaged(self, verb: str) -> None:
        if not self._options.has("--break-system-packages") and not self._tool.is_before("23"):
            installing.require_unmanaged(self._run, self._python, verb)

    def _scheme(self) -> Scheme:
        options, python, around = self._options, self._python, self._run.around
        if not is_known(*(places := options.all("--target", "--prefix", "--root"))):
            self._run.scheme = None
            raise Undecided(f"where it installs is {why_unknown(*places)}")
        if target := options.last("--target"):
            return Scheme(around.path(target), around.path(f"{target}/bin"))
        scheme = python.scheme
        if prefix := options.last("--prefix"):
            folder = around.path(prefix)
            scheme = python.scheme_under(folder)
            if python.is_debian and not python.is_before("3.10"):
                scheme = Scheme(folder + python.scheme.site.removeprefix("/usr"), f"{folder}/local/bin")
        elif options.has("--user") or (not places and self._falls_back_on_user()):
            if python.is_venv and not python.sees_base:
                raise Refused(codes.PIP_USAGE, f"--user cannot be used in {python}", fix="drop --user")
            scheme = python.scheme_under(installing.user_base(self._run))
        root = around.path(options.last("--root") or "/").rstrip("/")
        return Scheme(root + scheme.site, root + scheme.scripts)

    def _falls_back_on_user(self) -> bool:
        python = self._python
        if python.is_venv or self._shell.process.user.is_root:
            return False
        if changes.refusal_to_write(self._shell, python.scheme.site):
            return True
        if not (site := self._shell.find(python.scheme.site)) or not site.is_certain or site.uid is None:
            own = python.scheme_under(installing.user_base(self._run))
            changes.doubt_packages(self._shell, own, self._run.cause)
        return False

    def install(self) -> Status:
        run, python, options = self._run, self._python, self._options
        is_elsewhere = options.has("--target", "--prefix", "--root")
        if not is_elsewhere and not (options.has("--dry-run") and options.has("--report")):
            self._require_unmanaged("install")
        run.scheme = scheme = self._scheme()
        request = pip_request(self._tool, options, run.around)
        present = installing.visible_packages(run, python)
        problem = installing.problem_of(run, python, request, present)
        if (solution := installing.solve(run, problem)) is None:
            return run.lose_track()
        if not options.has("--dry-run"):
            old = (
                present.packages.get(candidate.name)
                for candidate in solution.new
                if not request.ignore_installed
            )
            removed = [package for package in old if package and self._uninstalls(package, scheme, present)]
            overwritten = installing.replaced_in(run, [scheme.site], solution)
            installing.apply(run, python, scheme, problem, solution, [*removed, *overwritten])
        if report := options.last("--report"):
            self._shell.doubt_files("`pip`", [report])
        self._shell.write(unknown("the output of `pip`"))
        return 0

    def _uninstalls(self, package: Installed, scheme: Scheme, present: Inventory) -> bool:
        """Whether pip removes a package that is in the way, or leaves it behind the new one."""
        python, site = self._python, parent_of(package.path) if package.path else DEBIAN_SITE
        if python.is_venv:
            return site == python.scheme.site
        if scheme == python.scheme_under(installing.user_base(self._run)):
            return site == scheme.site
        if site == DEBIAN_SITE and not self._leaves_apts_packages():
            self._require_removable(package, present)
        return site != DEBIAN_SITE

    def _require_removable(self, package: Installed, present: Inventory) -> None:
        run, what = self._run, f"apt's {package.name} {package.version or ''}".rstrip()
        if (paths := debian.record_files(self._shell, package)) is None:
            message = f"pip has to uninstall {what}, and whether it can is not known"
            run.unchecked(Finding(Kind.UNCHECKED, codes.PYTHON_UNCHECKED, message))
        elif obstacle := _irremovable(paths):
            fix = f"use a venv, or first run `pip install --ignore-installed {package.name}`"
            edit = Edit(*run.around.place, "install", "--ignore-installed", "after")
            message, repairs = f"pip cannot uninstall {what}: {obstacle}", (Repair((edit,), is_safe=False),)
            refusal = Refused(codes.CANNOT_UNINSTALL, message, fix=fix, repairs=repairs)
            run.refuse(refusal, present.doubt, *run.around.unread_settings, *run.around.possible_settings)

    def _leaves_apts_packages(self) -> bool:
        """Debian patched its pip to do so, up to Debian 12 and Ubuntu 22.04."""
        return self._is_debians and (self._tool.version is None or self._tool.is_before("23.1"))

    def uninstall(self) -> Status:
        run, options = self._run, self._options
        self._require_unmanaged("uninstall")
        present = installing.visible_packages(run, self._python)
        wanted = pip_request(self._tool, options, run.around).wanted
        packages = [present.packages[each.name] for each in wanted if each.name in present.packages]
        packages = [
            package for package in packages if self._uninstalls(package, self._python.scheme, present)
        ]
        if packages and not options.has("--yes") and not self._shell.peek():
            repair = Repair((Edit(*run.around.place, "uninstall", "-y", "after"),))
            message = f"pip asks before it removes {packages[0].name}, and a build cannot answer"
            refusal = Refused(codes.PIP_USAGE, message, fix="add -y", repairs=(repair,))
            run.refuse(refusal, present.doubt, *run.around.possible_settings)
        changes.remove(self._shell, self._python, self._python.scheme, packages)
        return 0

    def fetch(self, option: str) -> Status:
        """`pip download` and `pip wheel`."""
        run = self._run
        run.writes = (self._options.last(option) or ".",)
        request = replace(pip_request(self._tool, self._options, run.around), ignore_installed=True)
        installing.solve(run, installing.problem_of(run, self._python, request, Inventory()))
        changes.make_folders(self._shell, *filter(is_known, map(self._shell.path, run.writes)))
        return run.lose_track()

    def config(self) -> Status:
        return configure(self._run, self._python, self._options)


def _irremovable(paths: Sequence[str]) -> str | None:
    """pip gets past an `.egg-info` folder, and past a `.dist-info` that lists its files."""
    if paths and all(path.endswith(".egg-info") for path in paths):
        return "distutils installed it, with no list of its files"
    if paths and all(path.endswith(".dist-info/METADATA") for path in paths):
        return "it has no RECORD file"
    return None


_COMMANDS: dict[str, Callable[[_Pip], Status]] = {
    "install": _Pip.install,
    "uninstall": _Pip.uninstall,
    "download": partial(_Pip.fetch, option="--dest"),
    "wheel": partial(_Pip.fetch, option="--wheel-dir"),
    "config": _Pip.config,
}
