"""Builds that share steps give what each gives alone."""

import json

import pytest

from imagegen.check import running, stages

INSTALL = "apt-get update && apt-get install -y"
FILES = {"install.sh": f"{INSTALL} $P", "jq.txt": "jq", "nope.txt": "nope", "tini.txt": "tini"}


def cells(project, *options):
    result = project.run("check", "-f", "Dockerfile", "--matrix", "m.yaml", "--format=json", *options)
    return json.loads(result.stdout)["cells"]


@pytest.mark.parametrize(
    "steps",
    [
        f"ARG P\nRUN {INSTALL} $P",
        "ARG P\nCOPY install.sh /\nRUN sh /install.sh",
        f"ARG P\nRUN {INSTALL} $(printenv P)",
        f"ARG P\nRUN bash -c 'n=P; {INSTALL} ${{!n}}'",
        f"ARG P\nRUN bash -c 'f() {{ local P=x; }}; f; {INSTALL} ${{P[0]}}'",
        f"ARG P\nRUN bash -c 'P+=; Q=$P; {INSTALL} $Q'",
        f"ARG P\nENV Q=$P\nRUN echo $Q > /list\nRUN {INSTALL} $(cat /list)",
        f"ARG P\nCOPY $P.txt /list\nRUN {INSTALL} $(cat /list)",
        f"ARG P\nRUN --mount=source=$P.txt,target=/list {INSTALL} $(cat /list)",
        f"ARG P\nWORKDIR /$P\nRUN {INSTALL} $(basename $PWD)",
        f"ARG P\nCOPY <<EOF /list\n$P\nEOF\nRUN {INSTALL} $(cat /list)",
        f"FROM scratch AS one\nARG P\nCOPY $P.txt /list\n"
        f"FROM base\nCOPY --from=one /list /\nRUN {INSTALL} $(cat /list)",
    ],
)
def test_every_way_to_read_a_variable_tells_builds_apart(project, steps):
    project.write(
        {"Dockerfile": project.on("plain:1 AS base", steps), "m.yaml": "P: [jq, nope, tini]", **FILES}
    )
    found = cells(project)
    assert [cell["verdict"] for cell in found] == ["ok", "fail", "ok"]
    assert (list(found[0]["packages"]), list(found[2]["packages"])) == (["jq", "libjq1"], ["tini"])


def test_a_step_that_reads_no_differing_variable_is_followed_once(project, monkeypatch):
    lines = []
    monkeypatch.setitem(
        stages._HANDLERS, "RUN", lambda *given: (lines.append(given[2].line), running.run(*given))
    )
    steps = f"ARG P\nRUN {INSTALL} curl nope || true\nRUN {INSTALL} curl $P"
    project.write({"Dockerfile": project.on("plain:1", steps), "m.yaml": "P: [jq, tini]"})
    together = cells(project)
    assert lines == [3, 4, 4]
    assert together == [*cells(project, "--only=P=jq"), *cells(project, "--only=P=tini")]
