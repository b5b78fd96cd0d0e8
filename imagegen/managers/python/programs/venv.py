"""`python -m venv`, virtualenv, and what gives a Python its pip: ensurepip and get-pip.py."""

import re
from collections.abc import Sequence

from imagegen import codes
from imagegen.findings import Repair
from imagegen.machine.values import Status, is_known, why_unknown
from imagegen.managers.python.command.options import Tool
from imagegen.managers.python.environments import changes, debian
from imagegen.managers.python.environments.interpreters import (
    located,
    python_at,
    python_behind,
    python_of_script,
)
from imagegen.managers.python.environments.python import Python
from imagegen.managers.python.errors import Refused, Undecided
from imagegen.managers.python.programs import installing, pip
from imagegen.managers.python.programs.running import Run, only_prints
from imagegen.shell.interface import Shell
from imagegen.shell.programs.arguments import Arguments
from imagegen.shell.signals import Unmodelled

TOOLS_BEFORE_3_12 = ("setuptools", "wheel")
"""What virtualenv, `uv venv --seed` and get-pip.py install beside pip."""
_SHARED_OPTIONS = "system-site-packages clear copies symlinks prompt="
_VENV_OPTIONS = f"{_SHARED_OPTIONS} without-pip upgrade upgrade-deps without-scm-ignore-files"
_VIRTUALENV_OPTIONS = f"{_SHARED_OPTIONS} python=:p always-copy download no-download quiet:q"


def _arguments(words: Sequence[str], short: str, long: str) -> Arguments:
    if not is_known(*words):
        raise Undecided(f"one of its words is {why_unknown(*words)}")
    try:
        return Arguments(["venv", *words], short, long)
    except Unmodelled:
        raise Undecided("the check does not know one of its options") from None


def create(run: Run, base: Python, folder: str, sees_base: bool, clears: bool) -> Python:
    shell, prefix = run.shell, run.shell.files.resolve(run.around.path(folder))
    if refusal := changes.refusal_to_write(shell, prefix):
        fix = "make that folder for this user first, or put the venv in the user's home"
        run.refuse(Refused(codes.STEP_FAILS, f"the venv cannot be made: {refusal}", fix=fix))
    if clears:
        shell.files = shell.files.without([prefix])
    return changes.make_venv(shell, base, prefix, sees_base)


def _seeds(run: Run, python: Python) -> dict[str, str]:
    """What its ensurepip installs. From 3.12 that is pip alone."""
    base = python.base or python
    if base.is_debian:
        seeds = debian.venv_seeds(run.shell.machine, base.minor)
    else:
        bundled = " ".join(run.shell.files.listing(f"{base.library}/ensurepip/_bundled"))
        seeds = {"pip": "", "setuptools": ""} | dict(re.findall(r"(pip|setuptools)-([\d.]+)-", bundled))
    return seeds if base.is_before("3.12") else {"pip": seeds["pip"]}


def _require_ensurepip(run: Run, python: Python) -> None:
    machine, base = run.shell.machine, python.base or python
    package = f"python{base.minor}-venv"
    found = machine.files.find(f"{base.library}/ensurepip")
    # On Ubuntu 20.04 the module is always there, and the package brings the wheels that it needs.
    if (
        not base.is_debian
        or machine.has_package(package)
        or (found and found.kind == "directory" and base.minor != "3.8")
    ):
        return
    is_default = debian.default_minor(machine) == base.minor
    if is_default and (machine.has_package("python3-venv") or machine.has_package("python3-full")):
        return
    package = "python3-venv" if is_default else package
    message = f"{base} has no ensurepip module, which Debian and Ubuntu keep in {package}"
    refusal = Refused(
        codes.PYTHON_MISSING,
        message,
        None,
        f"install {package} before this line",
        (Repair(packages=(package,)),),
    )
    run.refuse(refusal, debian.unlisted(machine))


def as_module(run: Run, python: Python, words: Sequence[str]) -> Status:
    if {"-h", "--help"} & set(words):
        return only_prints(run.shell, "python")
    arguments = _arguments(words, "", _VENV_OPTIONS)
    if not arguments.operands:
        raise Refused(codes.PIP_USAGE, "`python -m venv` is given no folder")
    if "without-pip" not in arguments:
        _require_ensurepip(run, python)
    for folder in arguments.operands:
        made = create(run, python, folder, "system-site-packages" in arguments, "clear" in arguments)
        if "without-pip" not in arguments:
            _seed(run, made, seeds := _seeds(run, made))
            if "upgrade-deps" in arguments:
                run.around.files, run.writes = run.shell.files, None
                pip.as_module(run, made, ["install", "--upgrade", *seeds])
    return 0


def _seed(run: Run, python: Python, seeds: dict[str, str]) -> None:
    present = installing.visible_packages(
        run, Python(python.executable, python.version, python.prefix, base=python.base)
    )
    changes.seed(
        run.shell, python, {name: version for name, version in seeds.items() if name not in present.packages}
    )


def ensurepip(run: Run, python: Python, words: Sequence[str]) -> Status:
    if "--version" in words:
        return only_prints(run.shell, "python")
    run.scheme = python.scheme
    _require_ensurepip(run, python)
    if python.is_debian and not debian.is_deadsnakes(run.shell.machine, python.minor):
        run.may_fail()
    if python.is_debian or {"-U", "--upgrade"} & set(words):
        if not python.is_debian and (old := installing.visible_packages(run, python).packages.get("pip")):
            changes.remove(run.shell, python, python.scheme, [old])
        changes.seed(run.shell, python, {"pip": ""})
    _seed(run, python, _seeds(run, python))
    return 0


def get_pip(run: Run, python: Python, words: Sequence[str]) -> Status:
    """It installs pip with a recent pip that it carries."""
    present = installing.visible_packages(run, python).packages
    tools = TOOLS_BEFORE_3_12 * python.is_before("3.12")
    more = [name for name in tools if f"--no-{name}" not in words and name not in present]
    given = [word for word in words if word not in ("--no-setuptools", "--no-wheel")]
    return pip.run_as(
        run, python, Tool("pip"), ["install", "--upgrade", "--force-reinstall", *given, "pip", *more]
    )


def as_virtualenv(run: Run, python: Python, words: Sequence[str]) -> Status:
    if {"-h", "--help", "--version"} & set(words):
        return only_prints(run.shell, "virtualenv")
    arguments = _arguments(words, "p:q", _VIRTUALENV_OPTIONS)
    if named := arguments.get("p"):
        word = f"python{named}" if named[0].isdecimal() else named
        python = python_behind(run.shell, word, run.around.caveats)
    run.may_fail()
    for folder in arguments.operands[:1]:
        made = create(run, python, folder, "system-site-packages" in arguments, "clear" in arguments)
        _seed(run, made, dict.fromkeys(["pip", *TOOLS_BEFORE_3_12 * made.is_before("3.12")], ""))
    return 0


def run(shell: Shell, argv: Sequence[str]) -> Status:
    started = Run(shell, "virtualenv")
    started.writes = tuple(word for word in argv[1:] if not word.startswith("-"))

    def action() -> Status:
        script = located(shell, argv[0], started.around.caveats)
        return as_virtualenv(
            started, python_at(shell.machine, python_of_script(shell.machine, script)), argv[1:]
        )

    return started.end(action)
