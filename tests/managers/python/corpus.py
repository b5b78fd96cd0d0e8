"""Reads every pip and uv command and every requirements file of some repositories, with no index.

    python -m tests.managers.python.corpus FOLDER...

It prints each one that the check refuses. A path or a variable that a command names counts as unknown.
"""

import re
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

from imagegen import codes
from imagegen.findings import Kind
from imagegen.machine.files import File
from imagegen.machine.values import from_text, unknown
from imagegen.shell.signals import ShellError
from tests.managers.python import model

_COMMAND = re.compile(
    r"(?<![\w'\"`-])(uv pip|pip3?) (install|uninstall|download|wheel|sync) "
    r"((?:[^\n;&|#'\"]|'[^'\n]*'|\"[^\"\n]*\")*)"
)
_UNREAD = (codes.PIP_USAGE, codes.BAD_REQUIREMENT)
_SITE = "/v/lib/python3.11/site-packages"


def _machine(files):
    tools = {f"{_SITE}/{tool}.dist-info/METADATA": "" for tool in ("pip-25.2", "uv-0.13.15")}
    tools |= {
        "/v/pyvenv.cfg": "include-system-site-packages = true",
        "/v/bin/python": File("symlink", "/usr/bin/python3"),
    }
    tools |= dict.fromkeys(("/v/bin/uv", "/v/bin/pip", "/v/bin/pip3"), model.PROGRAM)
    machine = model.debian(files=tools | files)
    return replace(machine, system=machine.system._replace(whole=False))


def _commands(folder):
    for path in folder.rglob("*"):
        if re.search(r"(?i)(docker|container)file|\.sh$", path.name) and path.is_file():
            text = re.sub(r"(?m)^\s*#.*\n", "", path.read_text(errors="replace"))
            for found in _COMMAND.finditer(re.sub(r"\\[ \t]*\r?\n", " ", text)):
                yield path, re.sub(r"^([^(]*)\).*", r"\1", found[0])


def _outcome(script, machine):
    variables = {name: unknown(f"${name}") for name in re.findall(r"\$\{?([A-Za-z_]\w*)", script)}
    try:
        outcome = model.run(
            from_text(script), machine, variables=variables | {"PATH": "/v/bin:/usr/bin"}, shell="bash"
        )
    except (ShellError, ValueError):
        return "not a whole command by itself", ""
    findings = [*outcome.findings(Kind.ERROR), *outcome.findings(Kind.UNCHECKED)]
    if refused := [each for each in findings if each.code in _UNREAD]:
        return "refused", refused[0].message
    is_undecided = any("is not checked" in each.message for each in findings)
    return "read, and left unchecked" if is_undecided else "read", findings[0].message if findings else ""


def main(*folders):
    tally, reasons = Counter(), Counter()
    for folder in map(Path, folders):
        texts = [
            path
            for path in folder.rglob("*.txt")
            if re.search("requirements|constraints", str(path.relative_to(folder)))
        ]
        machine = _machine(
            {f"/app/{path.relative_to(folder)}": path.read_bytes() for path in texts if path.is_file()}
        )
        files = [("file", path, f"pip install -r '{path.relative_to(folder)}'") for path in texts]
        for kind, path, script in (*files, *(("command", *each) for each in _commands(folder))):
            result, reason = _outcome(script, machine)
            tally[kind, result] += 1
            reasons[re.sub(r"[$/]\S*", "…", reason)] += result.endswith("unchecked")
            if result == "refused":
                print(f"{path}: {script[:200]}\n  {reason}")
    for reason, count in (+reasons).most_common(12):
        print(count, reason)
    for (kind, result), count in sorted(tally.items()):
        print(f"{kind:8} {result:30} {count}")


if __name__ == "__main__":
    main(*sys.argv[1:])
