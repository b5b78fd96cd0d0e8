"""One world and one engine that stay up, so that any Dockerfile can be built and checked in seconds.

    python -m tests.judge.lab serve                 in a terminal of its own
    python -m tests.judge.lab run FILE [NAME...]    a Dockerfile (`-` for stdin), or cases in a .yaml file
    python -m tests.judge.lab record FILE           writes the real verdicts into a .yaml file

A real build's answer is kept in .tools/builds/, and a case that holds a `verdict` is not built.
"""

import hashlib
import json
import os
import re
import signal
import sys
from collections.abc import Mapping
from pathlib import Path

import click
import yaml

from tests.check.steps import BlockDumper
from tests.judge.case import checked, context_of, dockerfile_of, is_right
from tests.rig.engine import Engine, running_engine
from tests.rig.tools import TOOLS
from tests.rig.whole_world import WholeWorld

_ADDRESS = TOOLS / "lab.json"
_BUILDS = TOOLS / "builds"


class Lab:
    def __init__(self, engine: Engine, build_args: Mapping[str, str]) -> None:
        self.engine, self.build_args = engine, build_args

    @classmethod
    def running(cls) -> "Lab":
        if not _ADDRESS.exists():
            raise click.ClickException("start `python -m tests.judge.lab serve` first")
        address = json.loads(_ADDRESS.read_text())
        os.environ.setdefault("IMAGEGEN_CACHE_DIR", str(Path(address["engine"], "caches", Path.cwd().name)))
        os.environ["DOCKER_HOST"] = f"unix://{address['engine']}/no-engine"
        return cls(Engine(Path(address["engine"])), address["build_args"])

    def built(self, case: Mapping) -> dict:
        text = dockerfile_of(case)
        with context_of(case) as folder:
            # What one build leaves in a cache mount must not decide the next.
            built = self.engine.build(text, self.build_args, folder, cached="type=cache" not in text)
        log = built.log
        for name in ("REPO", "REGISTRY"):
            log = log.replace(self.build_args[name], f"${name}")
        return {"verdict": "ok" if built.ok else "fail", "said": _last_words(log, built.ok), "log": log}

    def recorded(self, case: Mapping, again: bool = False) -> dict:
        key = json.dumps([dockerfile_of(case), case.get("files", {})], sort_keys=True)
        path = _BUILDS / f"{hashlib.sha256(key.encode()).hexdigest()[:24]}.json"
        if again or not path.exists():
            _BUILDS.mkdir(exist_ok=True)
            answer = self.built(case)
            path.write_text(json.dumps(answer))
        return json.loads(path.read_text())


def _last_words(log: str, is_ok: bool) -> str:
    """What the failed step printed last, or else the builder's own error."""
    if is_ok:
        return ""
    error = (re.findall(r"(?m)^ERROR: (?:failed to \w+: )*(.*)", log) or [log.strip()])[-1]
    failed = re.search(r"(?m)^(#\d+) ERROR: process", log)
    printed = re.findall(rf"(?m)^{failed[1]} \d+\.\d+ (.*\S)", log) if failed else []
    return " / ".join(printed[-2:]) or error


def describe(cell: Mapping) -> str:
    lines = [f"{f['severity']} {f['code']} line {f['line']}: {f['message']}" for f in cell["findings"]]
    lines += [f"unchecked line {entry['line']}: {entry['reason']}" for entry in cell.get("unchecked", ())]
    return "".join(f"\n    {line[:300]}" for line in lines)


@click.group()
def main() -> None:
    """Build Dockerfiles with real Docker, beside the check. Start `serve` first, in a terminal of its own."""


@main.command()
def serve() -> None:
    """Keep the servers and an engine up. Needs root."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with WholeWorld() as world, running_engine() as engine:
        address = {"pid": os.getpid(), "engine": str(engine.folder), "build_args": world.build_args}
        _ADDRESS.write_text(json.dumps(address))
        print(address, flush=True)
        try:
            signal.pause()
        finally:
            _ADDRESS.unlink()


@main.command()
@click.argument("file", type=click.File("rb"))
@click.argument("names", nargs=-1)
@click.option("--log", is_flag=True, help="Print the real build's whole log.")
@click.option("--again", is_flag=True, help="Build even if the answer is known.")
@click.option("--no-check", is_flag=True, help="Only build.")
@click.option("--wrong", is_flag=True, help="Print only the cases that the check gets wrong.")
def run(file, names, log, again, no_check, wrong) -> None:
    """Build and check a Dockerfile, or the cases of a .yaml file."""
    lab, text = Lab.running(), file.read().decode()
    cases = yaml.safe_load(text) if file.name.endswith(".yaml") else [{"name": "-", "dockerfile": text}]
    for number, case in enumerate(cases):
        if names and not any(re.fullmatch(name, case.get("name", "")) for name in names):
            continue
        real = case if "verdict" in case and not (again or log) else case | lab.recorded(case, again)
        cell = {"verdict": "-", "findings": []} if no_check else checked(case, lab.build_args)
        agrees = no_check or is_right(real, cell["verdict"])
        if not (agrees and wrong):
            title = case.get("name") or f"{number} {case.get('steps', '')!r:.150}"
            said = f"\n    docker: {real['said'][-300:]}" if real.get("said") else ""
            heading = f"{'' if agrees else 'WRONG '}{title}: real {real['verdict']}, check {cell['verdict']}"
            print(heading + said + describe(cell), flush=True)
        if log:
            print(real["log"])


@main.command()
@click.argument("file", type=click.Path(exists=True, path_type=Path))
def record(file: Path) -> None:
    """Write real verdicts into the cases of FILE that have none."""
    lab, text = Lab.running(), file.read_text()
    cases = yaml.safe_load(text)
    for case in (case for case in cases if "verdict" not in case):
        real = lab.recorded(case)
        said = re.sub(r"/tmp/\S*/(merged|buildkit-mount\d+)|ref \S+::\w+", "…", real["said"])
        case |= {"verdict": real["verdict"]} | ({"said": said[-160:]} if said else {})
    header = re.match(r"(#.*\n)*", text)[0]
    file.write_text(
        header + yaml.dump(cases, Dumper=BlockDumper, sort_keys=False, width=300, allow_unicode=True)
    )


if __name__ == "__main__":
    main()
