import json
import time
from dataclasses import replace
from datetime import UTC, datetime

import click

from imagegen.check.model import Build, CellResult
from imagegen.findings import LIVE, Evidence, Finding, Kind
from imagegen.managers.apt.command.result import Change
from imagegen.managers.apt.formats.package import Package
from imagegen.report.model import Report
from imagegen.report.write import github_report, json_report, markdown_report, text_report
from tests.generate.workflow.project import HOSTILE

HELD = Finding(Kind.ERROR, "held-package", "a 9.3\n  needs b", "Dockerfile", 8, "drop it; or install\nc=9.1")


def result(*findings, evidence=LIVE, **values):
    build = Build("-".join(values.values()) or "cell", "", "Dockerfile", values=values)
    versions = {"b": "2", "a": "1"}
    changes = {
        name: Change(name, Package({"package": name, "version": v}), None) for name, v in versions.items()
    }
    return CellResult(build, findings, evidence, lambda: changes)


def plain(results, dropped=()):
    return click.unstyle(text_report(Report(results, dropped=dropped)))


def test_cells_that_fail_alike_are_said_once():
    results = [
        result(*[HELD][: cuda == "12.4.1"], cuda=cuda, nccl=nccl, flavor=flavor)
        for cuda, nccl in (("12.4.1", "2.21"), ("12.8.1", "2.25"))
        for flavor in ("runtime", "devel")
    ]
    dropped = [({"cuda": "11.8.0", "flavor": flavor}, "no such image") for flavor in ("runtime", "devel")]
    assert plain(results, dropped).split("\n") == [
        "Dockerfile:8  error[held-package]  2 of 4 cells: cuda=12.4.1",
        "  a 9.3",
        "    needs b",
        "  fix: drop it; or install",
        "       c=9.1",
        "",
        "dropped 2 combinations (cuda=11.8.0): no such image",
        "",
        "cuda    runtime  devel",
        "12.4.1  fail     fail",
        "12.8.1  ok       ok",
        "",
        "4 cells: 2 ok, 2 fail; evidence: live",
    ]


def test_cells_that_differ_in_versions_share_a_heading_and_keep_their_own_fixes():
    results = [
        result(Finding(Kind.ERROR, "x", f"held at {v}", f"images/{v}/Dockerfile", 3, f"pin {v}"), cuda=v)
        for v in ("1.0", "2.0")
    ]
    assert plain(results).split("\n")[:7] == [
        "images/1.0/Dockerfile:3 (and 1 other file)  error[x]  all 2 cells",
        *("  cuda=1.0:", "    held at 1.0", "    fix: pin 1.0"),
        *("  cuda=2.0:", "    held at 2.0", "    fix: pin 2.0"),
    ]


def test_cells_that_no_values_describe_are_named_by_id():
    results = [result(*[HELD][: a == b], a=a, b=b) for a in "12" for b in "12"]
    assert "2 of 4 cells: 1-1, 2-2\n" in plain(results)


def test_evidence_has_its_age_or_date():
    cache = Evidence("cache", time.time() - 3 * 86400 - 60)
    table = Evidence("table", datetime(2026, 3, 1, tzinfo=UTC).timestamp())
    report = plain([result(evidence=cache, a="1"), result(evidence=table, a="2")])
    assert report.endswith("evidence: cache (3 days old) for 1, table of 2026-03-01 for 1")


def test_json_has_the_published_shape():
    unknown = Finding(Kind.UNKNOWN, "unreachable", "why")
    finding = {
        "code": "unreachable",
        "severity": "warning",
        "file": "",
        "line": None,
        "message": "why",
        "fix": None,
    }
    cell = {"id": "12.4.1", "values": {"cuda": "12.4.1"}, "platform": "linux/amd64", "verdict": "unknown"}
    cell |= {"evidence": "live", "packages": {"a": "1", "b": "2"}, "findings": [finding]}
    cell |= {"dockerfile": "Dockerfile", "needs": [], "python": {}, "unchecked": []}
    assert json.loads(json_report(Report([result(unknown, cuda="12.4.1")]))) == {
        "schema": 1,
        "verdict": "unknown",
        "cells": [cell],
        "unread": [],
    }


def test_an_annotation_is_one_escaped_line():
    finding = Finding(Kind.ERROR, "x", "100%\n::error::forged", "a,b:c", 2)
    line = github_report(Report([result(finding)])).split("\n")[0]
    assert line == "::error file=a%2Cb%3Ac,line=2,title=error[x]::100%25%0A::error::forged"


def test_users_text_stays_text():
    finding = Finding(Kind.WARNING, "x", "```\n\x1b[2J# heading", "Dockerfile", 1)
    results = [result(finding, a=HOSTILE), result(a="plain\nnext")]
    assert "\x1b[2J" not in text_report(Report(results))
    page = markdown_report(Report(results))
    assert "````text\n```\n\\x1b[2J# heading\n````" in page
    assert r"\`touch pwned\` \$(touch pwned) \${{ secrets.X }} \<b\>\|%0A | ok, warning |" in page
    assert r"| plain\\nnext | ok |" in page


def test_findings_on_one_line_share_their_advice():
    findings = [
        Finding(Kind.UNKNOWN, "x", f"{name} is unknown\n  go online", "Dockerfile", 2) for name in "ab"
    ]
    assert plain([result(*findings)]).split("\n")[1:5] == [
        "  a is unknown",
        "  b is unknown",
        "    go online",
        "",
    ]


def test_a_grid_grows_down_before_it_outgrows_a_terminal():
    results = [
        result(cuda=cuda, ubuntu=ubuntu, flavor=flavor, arch=arch)
        for cuda in ("12.8.1", "13.0.2")
        for ubuntu in ("22.04", "24.04")
        for flavor in ("runtime", "devel")
        for arch in ("amd64", "arm64")
    ]
    assert plain(results).startswith(
        "cuda    ubuntu  runtime/amd64  runtime/arm64  devel/amd64  devel/arm64\n"
    )


def test_each_matrix_has_its_own_grid_though_their_cells_are_alike():
    results = [
        replace(cell, build=replace(cell.build, matrix=matrix))
        for matrix, findings in (("a.yaml", [HELD]), ("b.yaml", []))
        for cell in (result(*findings, cuda="12.4.1"), result(cuda="12.8.1"))
    ]
    failure, first, second, _ = plain(results).split("\n\n")
    assert "1 of 4 cells: matrix=a cuda=12.4.1" in failure
    assert first.split("\n") == ["a.yaml", "cuda    result", "12.4.1  fail", "12.8.1  ok"]
    assert second.split("\n") == ["b.yaml", "cuda    result", "12.4.1  ok", "12.8.1  ok"]
    assert "### b.yaml\n\n| cuda | result |" in markdown_report(Report(results))


def test_the_error_of_the_most_cells_comes_first_under_its_shortest_name():
    rare = Finding(Kind.ERROR, "x", "rare", "Dockerfile", 1)
    rows = [
        ("12.4", "h", "none", [rare]),
        ("12.2", "i", "8", []),
        ("12.4", "i", "nine", [HELD]),
        ("12.3", "i", "9", [HELD]),
    ]
    results = [
        result(*findings, cuda=cuda, hash=commit, cudnn=cudnn)
        for cuda, commit, cudnn, findings in [*rows, ("12.3", "h", "none", [])]
    ]
    assert plain(results).startswith("Dockerfile:8  error[held-package]  2 of 5 cells: cudnn=nine,9\n")
