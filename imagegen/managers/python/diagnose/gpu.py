"""Warnings for installs that give the wrong GPU stack, or compile for a GPU that is not there."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from imagegen import codes
from imagegen.findings import Code, Finding, Kind
from imagegen.machine.values import to_text
from imagegen.managers.apt.diagnose.cuda import cuda_of
from imagegen.managers.apt.state import apt_of
from imagegen.managers.python.command.request import Request
from imagegen.managers.python.environments.doubts import PackageFiles
from imagegen.managers.python.formats.archives import normal_name
from imagegen.managers.python.formats.installed import Installed, Inventory
from imagegen.managers.python.resolver.model import Candidate, Solution
from imagegen.shell.interface import Shell
from imagegen.shell.programs.search import path_folders
from imagegen.table.model import Extension

if TYPE_CHECKING:
    from imagegen.table.table import Table

_NATIVE = re.compile(
    r"(CUDA_ARCHITECTURES(:\w+)?|CUDAARCHS)=[\"']?native|(?<!\w)-arch=native|--gpu-architecture=native"
)
_CUDA_OF_A_LIBRARY = re.compile(r"nvidia-[\w-]+-cu(\d\d)\b|cuda-toolkit(?:\[.*\])?\s*==\s*(\d\d)")


def _table() -> "Table":
    from imagegen.table.load import load_table

    return load_table()


def _warning(rule: str, code: Code, message: str, fix: str) -> Iterator[Finding]:
    """A table overlay can take a rule away."""
    if found := _table().pitfalls.get(rule):
        yield Finding(Kind.WARNING, code, f"{message}: {found.reason} (source: {found.source})", fix=fix)


def build_of(torch: Installed | Candidate) -> str | None:
    """`cu124`, `cpu` or `rocm6.2` by its version; or, as on PyPI, `cu12` by what it requires."""
    if label := re.match(r"cu\d+|cpu|rocm[\d.]+|xpu", (torch.version and torch.version.local) or ""):
        return label[0]
    found = _CUDA_OF_A_LIBRARY.search("\n".join(torch.metadata.requires if torch.metadata else ()))
    return found and f"cu{found[1] or found[2]}"


def _described(torch: Installed | Candidate) -> str:
    build = build_of(torch)
    is_plain = build and torch.version and not torch.version.local
    return f"torch {torch.version}" + (f" (built for CUDA {build[2:]})" if is_plain and build else "")


def before_install(
    shell: Shell, request: Request, before: Inventory, solution: Solution
) -> Iterator[Finding]:
    old, new = before.packages.get("torch"), solution.chosen.get("torch")
    if old and new and old.version and new.version and old.version != new.version and not new.is_supposed:
        yield from _replacement(request, old, new, solution)
    for candidate in solution.new:
        extension = _extension_of(candidate) if candidate.is_built_here or candidate.is_supposed else None
        if extension and not any(shell.process.value(name) for name in extension.unless):
            is_isolated = _is_isolated(request, before, candidate, extension)
            yield from _compiling(shell, extension.name or str(candidate), extension, before, is_isolated)
    if any(candidate.is_built_here for candidate in solution.new):
        yield from native_targets([f"{name}={value}" for name, value in shell.process.environment().items()])


def _replacement(request: Request, old: Installed, new: Candidate, solution: Solution) -> Iterator[Finding]:
    is_asked_for = any(wanted.name == "torch" and not wanted.is_in_file for wanted in request.wanted)
    # To name another torch on the command line is deliberate, unless that loses a build that was chosen.
    if is_asked_for and not (old.version and old.version.local and build_of(old) != build_of(new)):
        return
    wanting = (
        f", because {candidate} requires {text.partition(';')[0].strip()}"
        for candidate in solution.chosen.values()
        for text in (candidate.metadata.requires if candidate.metadata else ())
        if re.match(r"torch\s*\(?[<>=~!]", text) and not is_asked_for
    )
    origin = f"from line {old.place.line}" if old.place else "of the base image"
    message = f"this replaces {_described(old)}, {origin}, with {_described(new)}{next(wanting, '')}"
    fix = f"add torch=={old.version and old.version.public} to this command, or install both from one index"
    yield from _warning("torch-replaced", codes.TORCH_REPLACED, message, fix)


def _extension_of(candidate: Candidate) -> Extension | None:
    repository = re.search(r"github\.com[/:][^/]+/([\w.-]+?)(\.git)?([@#/]|$)", candidate.location)
    alias = normal_name(repository[1] if repository else "")
    for extension in _table().extensions.values():
        # What could not be read may well be a wheel, unless the package is known to publish none.
        is_named = extension.name in (candidate.name, alias) or alias in extension.aliases
        if is_named and (extension.source_only or not candidate.is_supposed):
            return extension
    return _in_script(candidate.project.setup_script) if candidate.project else None


def _in_script(script: str) -> Extension | None:
    if "CUDAExtension(" not in script or not re.search(r"(?m)^(import|from) torch", script):
        return None
    is_optional = bool(re.search(r"is_available\(|CUDA_HOME|environ|getenv", script))
    names_targets = bool(re.search("gencode|-arch|TORCH_CUDA_ARCH_LIST", script))
    return Extension("", needs_nvcc=not is_optional, reads_arch_list=not names_targets, source="its setup.py")


def _is_isolated(request: Request, before: Inventory, candidate: Candidate, extension: Extension) -> bool:
    """Whether it is built in an environment without torch. Before 25.3, pip ran a lone setup.py in place."""
    declared = candidate.project.build_requirements if candidate.project else ()
    if (
        not request.isolates_builds
        or request.helps_builds
        or extension.asks_for_torch
        or any(re.match(r"torch\b", text) for text in declared)
    ):
        return False
    is_old = request.tool.name == "pip" and (request.tool.version is None or request.tool.is_before("25.3"))
    has_tools = before.doubt or {"setuptools", "wheel"} <= before.packages.keys()
    return not (is_old and has_tools and not declared)


def before_setup(shell: Shell, script: str, present: Inventory) -> Iterator[Finding]:
    if extension := _in_script(script):
        yield from _compiling(shell, "this project", extension, present, is_isolated=False)


def _may_have(shell: Shell, program: str, *folders: str) -> bool:
    """A Python package that was not read may have any script, but hardly a compiler."""
    found = (shell.find(f"{folder}/{program}") for folder in (*path_folders(shell), *folders))
    return any(
        file.kind != "unknown"
        or not file.doubts
        or not all(isinstance(d.paths, PackageFiles) for d in file.doubts)
        for file in found
        if file
    )


def _compiling(
    shell: Shell, name: str, extension: Extension, present: Inventory, is_isolated: bool
) -> Iterator[Finding]:
    torch, variables = present.packages.get("torch"), shell.process.environment()
    build = torch and build_of(torch)

    def unbuildable(problem: str, fix: str) -> Finding:
        message = f"{name} is built from source here, {problem} (source: {extension.source})"
        return Finding(Kind.WARNING, codes.EXTENSION_UNBUILDABLE, message, fix=fix)

    is_lacking = torch is None and not (present.doubt or present.unlisted_from)
    if is_isolated:
        first = "install torch in an earlier command, and " if is_lacking else ""
        yield unbuildable(
            "in an isolated environment without the torch that it imports", f"{first}add --no-build-isolation"
        )
    elif is_lacking and not extension.asks_for_torch:
        yield unbuildable(
            "and imports torch, which is not installed yet", "install torch in an earlier command"
        )
    if (build and not build.startswith("cu")) or (extension.cuda_if and not variables.get(extension.cuda_if)):
        return
    home = variables.get("CUDA_HOME") or "/usr/local/cuda"
    has_nvcc = _may_have(shell, "nvcc", f"{home}/bin")
    if extension.needs_nvcc and not has_nvcc:
        yield unbuildable("and the image has no nvcc", "use a devel base image for this stage")
    if not variables.get("CXX") and not any(_may_have(shell, each) for each in ("c++", "g++")):
        yield unbuildable("and the image has no C++ compiler", "install g++ before this line")
    cuda = cuda_of(variables, apt_of(shell.machine).dpkg)
    if has_nvcc and torch and build and cuda and cuda.partition(".")[0] != build[2:4]:
        message = f"{name} is compiled with the nvcc of CUDA {cuda}, against {_described(torch)}"
        fix = f"take a torch built for CUDA {cuda.partition('.')[0]}, or use a CUDA {build[2:4]} base image"
        yield from _warning("cuda-major", codes.TORCH_CUDA_MISMATCH, message, fix)
    if has_nvcc and extension.reads_arch_list and not shell.process.value("TORCH_CUDA_ARCH_LIST"):
        fix = 'name the GPUs before this step, as in `ENV TORCH_CUDA_ARCH_LIST="8.0;9.0+PTX"`'
        yield from _warning(
            "arch-list", codes.NO_GPU_IN_BUILD, f"{name} is compiled with no TORCH_CUDA_ARCH_LIST", fix
        )


def native_targets(words: Sequence[str]) -> Iterator[Finding]:
    if found := next(filter(None, map(_NATIVE.search, words)), None):
        fix = "name the targets, as in `80;90`, or use `all-major`"
        yield from _warning(
            "native", codes.NO_GPU_IN_BUILD, f"this step compiles with {to_text(found[0])}", fix
        )


def backend_from_driver() -> Iterator[Finding]:
    fix = "name the backend, as in --torch-backend=cu128"
    yield from _warning("torch-backend", codes.NO_GPU_IN_BUILD, "uv's torch backend is `auto`", fix)
