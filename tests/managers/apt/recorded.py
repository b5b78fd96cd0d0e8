"""The runs behind docs/apt-rules.md. Run with `python -m` to ask real apt for the answers."""

import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

import click
import yaml

from tests.managers.apt.differential.real import SUITES, Apt, RealSystem
from tests.managers.apt.differential.scenario import Answer, Repository, Scenario, index_of, status_of

FOLDER = Path(__file__).parents[2] / "cases/solver"
_DEBUG = (
    "pkgProblemResolver",
    "pkgProblemResolver::ShowScores",
    "pkgDepCache::Marker",
    "pkgDepCache::AutoInstall",
)
_SCORE = re.compile(r"^(-?\d+) (\S+?)(?::amd64)? <", re.MULTILINE)


@dataclass(frozen=True)
class Run:
    name: str
    """The rule's number and a letter: `a` shows the rule, and later letters show its edges."""
    facts: dict

    @property
    def rule(self) -> str:
        return self.name[:-1]

    @property
    def argv(self) -> list[str]:
        return self.facts["command"].split()

    @property
    def scenario(self) -> Scenario:
        facts = self.facts
        suites = [suite for suite in ("index", "backports") if suite in facts]
        repositories = tuple(
            Repository(index_of(facts[suite]), suite=suite, not_automatic=suite == "backports")
            for suite in suites
        )
        return Scenario(
            repositories,
            status_of(facts.get("installed", ())),
            tuple(facts.get("auto", ())),
            facts.get("preferences", ""),
            tuple(facts.get("foreign", ())),
        )

    @property
    def generations(self) -> list[str]:
        return ["3.0"] if "--solver" in self.argv else list(SUITES)

    def answer(self, generation: str) -> str:
        answers = self.facts["answers"]
        return answers.get(generation, answers.get("all"))

    def ask(self, generation: str) -> str:
        with tempfile.TemporaryDirectory() as folder:
            return summary(RealSystem(Apt.named(generation), self.scenario, Path(folder)).answer(self.argv))

    def trace(self, generation: str) -> str:
        options = [f"-oDebug::{name}=1" for name in _DEBUG]
        with tempfile.TemporaryDirectory() as folder:
            system = RealSystem(Apt.named(generation), self.scenario, Path(folder))
            return system.run([self.argv[0], "-s", *options, *self.argv[1:]]).stdout


def summary(answer: Answer) -> str:
    """Such as `ok a=1 b=2 -c`: a and b are installed at those versions, and c is removed."""
    if answer.verdict != "ok":
        return answer.verdict
    installs = (f"{key}={version}" for key, version in sorted(answer.installs.items()))
    return " ".join(["ok", *installs, *(f"-{key}" for key in answer.removes)])


def scores_in(trace: str) -> dict[str, int]:
    return {key: int(score) for score, key in _SCORE.findall(trace)}


def runs_in(path: Path) -> list[Run]:
    return [Run(name, facts) for name, facts in yaml.safe_load(path.read_text()).items()]


def all_runs() -> list[Run]:
    return [run for path in sorted(FOLDER.glob("*.yaml")) for run in runs_in(path)]


def record(path: Path) -> None:
    runs = runs_in(path)
    for run in runs:
        answers = {generation: run.ask(generation) for generation in run.generations}
        is_alike = len(answers) > 1 and len(set(answers.values())) == 1
        run.facts["answers"] = {"all": answers["2.6"]} if is_alike else answers
        if "scores" in run.facts:
            run.facts["scores"] = scores_in(run.trace("2.6"))
    path.write_text(
        yaml.safe_dump(
            {run.name: run.facts for run in runs}, sort_keys=False, width=110, default_flow_style=None
        )
    )


@click.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--trace", metavar="RUN", help="Print apt's debug output for this run, and record nothing.")
@click.option("--apt", default="2.6", show_default=True, type=click.Choice(list(SUITES)), help="For --trace.")
def main(files, trace, apt):
    """Write each generation's answers into FILES, by default every file in tests/cases/solver."""
    for path in files or sorted(FOLDER.glob("*.yaml")):
        if not trace:
            record(path)
        for run in runs_in(path):
            if run.name == trace:
                click.echo(run.trace(apt))


if __name__ == "__main__":
    main()
