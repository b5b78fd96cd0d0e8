"""uv."""

import posixpath
import re
from collections.abc import Callable, Sequence
from functools import partial

from imagegen import codes
from imagegen.machine.paths import parent_of
from imagegen.machine.values import Status, is_known, to_text, unknown
from imagegen.managers.python.command.options import Options, Tool, split_command
from imagegen.managers.python.command.projects import read_toml, table_at
from imagegen.managers.python.command.uv import folders_up, uv_options, uv_request
from imagegen.managers.python.diagnose import gpu
from imagegen.managers.python.environments import changes
from imagegen.managers.python.environments.discovery import Discovery, range_of
from imagegen.managers.python.environments.python import Python, Scheme
from imagegen.managers.python.environments.sites import installed_in, inventory
from imagegen.managers.python.errors import Refused, Undecided
from imagegen.managers.python.programs import installing, sync, venv
from imagegen.managers.python.programs.running import Run, only_prints
from imagegen.shell.interface import Shell
from imagegen.shell.programs.search import locate
from imagegen.shell.signals import Unmodelled

_ONLY_PRINT = re.compile(r"|cache|help|self version|pip (list|show|freeze|check|tree)|python (list|find|dir)")
_Command = Callable[[Run, Tool, Options], Status]


def run(shell: Shell, argv: Sequence[str]) -> Status:
    return _run(shell, _tool(shell, argv[0]), argv[1:])


def as_module(shell: Shell, python: str, words: Sequence[str]) -> Status:
    """`python -m uv` falls back on the Python that it runs in."""
    if (
        words[:1] == ["pip"]
        and not {"-p", "--python", "--system"} & set(words)
        and (path := locate(shell, python))
    ):
        words = [*words, *([] if shell.process.value("VIRTUAL_ENV") else ["--python", path])]
    return _run(shell, _tool(shell, "uv"), words)


def _tool(shell: Shell, word: str) -> Tool:
    """Its version is known if pip installed it."""
    path = locate(shell, word)
    library = f"{parent_of(parent_of(path))}/lib" if path and is_known(path) else ""
    folders = [name for name in shell.files.listing(library) if name.startswith("python3")] if library else []
    sites = (f"{library}/{name}/{kind}-packages" for name in folders for kind in ("site", "dist"))
    found = (each for site in sites for each in installed_in(shell.files, site) if each.name == "uv")
    return Tool("uv", next((each.version for each in found if not each.is_doubted), None))


def _run(shell: Shell, tool: Tool, words: Sequence[str]) -> Status:
    command, rest = split_command("uv", words)
    if _ONLY_PRINT.fullmatch(command) or (command in _COMMANDS and "--help" in rest):
        return only_prints(shell, "uv")
    if command not in _COMMANDS:
        raise Unmodelled
    started = Run(shell, "uv")
    if not command.startswith("pip"):
        started.writes = (
            ".venv",
            f"{started.around.home}/.local",
            *(word for word in rest if word[:1] != "-"),
        )

    def action() -> Status:
        options = uv_options(tool, command.replace(" ", "-"), rest, started.around)
        started.may_leave_files_in(*options.all("--cache-dir"))
        return _COMMANDS[command](started, tool, options)

    return started.end(action)


def _destination(run: Run, options: Options, verb: str) -> tuple[Python, Scheme]:
    around, target, prefix = run.around, options.last("--target"), options.last("--prefix")
    python = Discovery(run.shell, around, options).environment(takes_any=bool(target or prefix))
    if not is_known(target or "", prefix or ""):
        raise Undecided("where it installs is not known")
    if target:
        run.scheme = Scheme(around.path(target), around.path(f"{target}/bin"))
    else:
        run.scheme = python.scheme_under(around.path(prefix)) if prefix else python.scheme
    if not (target or prefix or options.is_on("--break-system-packages")):
        installing.require_unmanaged(run, python, verb)
    return python, run.scheme


def _install(run: Run, tool: Tool, options: Options, is_sync: bool = False) -> Status:
    installing.warn_of_redirects(run)
    python, scheme = _destination(run, options, "sync" if is_sync else "install")
    if is_sync:
        options = Options(
            [*options.given, *(("--requirements", name) for name in options.operands), ("--no-deps", "")]
        )
    request = uv_request(tool, options, run.around)
    if options.last("--torch-backend") == "auto":
        run.warn(gpu.backend_from_driver())
    # uv looks only at the folder that it installs to, whatever else that Python can import.
    present = inventory(run.shell.machine, [scheme.site])
    problem = installing.problem_of(run, python, request, present)
    if (solution := installing.solve(run, problem)) is None:
        return run.lose_track()
    replaced = installing.replaced_in(run, [scheme.site], solution)
    if is_sync or options.has("--exact"):
        kept = {
            *solution.chosen,
            *(() if _is_made_by_uv(run, python) else ("pip", "setuptools", "wheel", "uv")),
        }
        replaced += [package for package in present.packages.values() if package.name not in kept]
    if not options.has("--dry-run"):
        installing.apply(run, python, scheme, problem, solution, replaced)
    run.shell.write(unknown("the output of `uv`"))
    return 0


def _is_made_by_uv(run: Run, python: Python) -> bool:
    return python.is_venv and "pip" not in inventory(run.shell.machine, [python.scheme.site]).packages


def _uninstall(run: Run, tool: Tool, options: Options) -> Status:
    python, scheme = _destination(run, options, "uninstall")
    present = inventory(run.shell.machine, [scheme.site]).packages
    names = [wanted.name for wanted in uv_request(tool, options, run.around).wanted]
    changes.remove(run.shell, python, scheme, [present[name] for name in names if name in present])
    return 0


def _requires_python(run: Run) -> str:
    for folder in folders_up(run.around.directory):
        if text := run.around.settings_file(path := posixpath.join(folder, "pyproject.toml")):
            return str(table_at(read_toml(text, path), "project").get("requires-python", ""))
    return ""


def _venv(run: Run, tool: Tool, options: Options) -> Status:
    around, discovery = run.around, Discovery(run.shell, run.around, options)
    in_project = around.files.find(around.path("pyproject.toml")) and around.variables.get(
        "UV_PROJECT_ENVIRONMENT"
    )
    folder = options.operands[0] if options.operands else in_project or ".venv"
    run.writes = (around.path(folder), discovery.folder)
    if not is_known(folder):
        raise Undecided("the folder of the venv is not known")
    base = discovery.base(
        discovery.request(around.directory), "" if options.has("--no-project") else _requires_python(run)
    )
    old = around.files.find(around.path(f"{folder}/pyvenv.cfg"))
    is_told = options.has("--clear", "--allow-existing") or "UV_VENV_CLEAR" in around.variables
    if old and old.is_certain and not is_told and tool.version and not tool.is_before("0.13"):
        message = f"there is a venv at {to_text(around.path(folder))} already, and {tool} does not replace it"
        run.refuse(
            Refused(codes.PIP_USAGE, message, fix="add --clear or --allow-existing, or drop this command")
        )
    clears = not options.has("--allow-existing") and (old is not None or options.has("--clear"))
    made = venv.create(run, base, folder, options.has("--system-site-packages"), clears)
    if options.has("--seed"):
        names = ["pip", *venv.TOOLS_BEFORE_3_12 * made.is_before("3.12")]
        changes.seed(run.shell, made, dict.fromkeys(names, ""))
    return 0


def _install_python(run: Run, tool: Tool, options: Options) -> Status:
    around, discovery = run.around, Discovery(run.shell, run.around, options)
    discovery.folder = around.path(options.last("--install-dir") or discovery.folder)
    scripts = (
        around.variables.get("UV_PYTHON_BIN_DIR")
        or around.variables.get("XDG_BIN_HOME")
        or f"{around.home}/.local/bin"
    )
    run.writes = (discovery.folder, scripts)
    for request in options.operands or [discovery.request(around.directory) or "3"]:
        python = discovery.fetch(range_of(request))
        names = [f"python{python.minor}", *(("python", "python3") if options.has("--default") else ())]
        changes.make_folders(run.shell, scripts)
        for name in () if options.has("--no-bin") else names:
            link = run.shell.new_file(0o777)._replace(kind="symlink", content=python.executable)
            run.shell.files = run.shell.files.with_file(around.path(name, scripts), link)
    return 0


_COMMANDS: dict[str, _Command] = {
    "pip install": _install,
    "pip sync": partial(_install, is_sync=True),
    "pip uninstall": _uninstall,
    "venv": _venv,
    "sync": lambda run, _, options: sync.sync(run, options),
    "python install": _install_python,
}
