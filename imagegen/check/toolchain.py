"""Warnings for a compiler or a GPU target that the image's CUDA does not take."""

import re
from collections.abc import Iterator
from dataclasses import replace

from imagegen.check.stage import StageState
from imagegen.findings import Finding
from imagegen.machine.values import is_known, to_text
from imagegen.managers.apt.diagnose.cuda import cuda_of
from imagegen.managers.apt.state import apt_of

_COMPILER_VARIABLES = ("CUDAHOSTCXX", "NVCC_CCBIN", "CXX", "CC")


def toolchain_warnings(state: StageState, path: str) -> Iterator[Finding]:
    """GPU targets and a host compiler, named in ENV or ARG, that this CUDA's nvcc does not take."""
    own = {name: to_text(state.variables[name]) for name in state.set_at if is_known(state.variables[name])}
    compilers = {
        name: match[1]
        for name in _COMPILER_VARIABLES
        if (match := re.search(r"g(?:cc|\+\+)-(\d+)$", own.get(name, "")))
    }
    if not state.worlds or not (compilers or own.keys() & {"TORCH_CUDA_ARCH_LIST", "CUDAARCHS"}):
        return
    if cuda := cuda_of(state.variables, apt_of(state.worlds[0].machine).dpkg):
        from imagegen.table.load import load_table
        from imagegen.table.rules import toolchain_findings

        for name, finding in toolchain_findings(
            load_table(), cuda, own, next(iter(compilers.values()), None)
        ):
            yield replace(
                finding, file=path, line=state.set_at[next(iter(compilers)) if name == "gcc" else name]
            )
