"""Each case against our model, and its recorded outcome against real apt."""

import os
import re
import subprocess

import pytest

from imagegen.findings import Kind
from imagegen.managers.apt.archive.update import Archive
from imagegen.managers.apt.formats.config import parse_config
from imagegen.managers.apt.formats.sources import parse_sources
from imagegen.net.network import Network
from tests.managers.apt.archive.cases import APT_3, CASES, arranged
from tests.rig.tools import require

# Real apt fails on these too, but the cause may lie between the check and the server, or pass.
UNKNOWN_CODES = {"access-denied", "bad-answer", "index-mismatch", "unreachable"}


def modelled(files: dict[str, bytes], apt_version: str) -> tuple[str, str | None]:
    texts = {path: data.decode(errors="replace") for path, data in files.items()}
    update = Archive(Network()).update
    (result,) = update(parse_sources(texts), ["amd64"], files, apt_version, parse_config(texts))
    if result.error:
        finding = result.error.finding
        assert finding.kind is (Kind.UNKNOWN if finding.code in UNKNOWN_CODES else Kind.ERROR)
        return "fails", finding.code
    offering = [found for found in result.lists if found.index.find("jq")]
    outcome = "empty" if not offering else "listed" if offering[0].trusted else "untrusted"
    return outcome, next((warning.code for warning in result.warnings), None)


@pytest.mark.parametrize("name", CASES)
@pytest.mark.real
def test_model_does_what_apt_did(server, name, impatient):
    files = arranged(server, name).image_files()
    assert modelled(files, "2.6.1") == CASES[name][:2]
    assert modelled(files, "3.0.3") == APT_3.get(name, CASES[name][:2])


@pytest.mark.parametrize("name", CASES)
@pytest.mark.real
def test_real_apt_still_does_it(server, name, tmp_path):
    apt_get = require("apt-get")
    for folder in ("etc/apt/apt.conf.d", "var/lib/apt/lists/partial", "var/cache/apt/archives/partial"):
        (tmp_path / folder).mkdir(parents=True)
    for path, data in arranged(server, name).image_files().items():
        file = tmp_path / path[1:]
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(
            re.sub(rb"(?<=[=,])/", bytes(tmp_path) + b"/", data) if "sources.list" in path else data
        )
    (tmp_path / "status").touch()
    (tmp_path / "conf").write_text(
        f'Dir "{tmp_path}"; Dir::State::status "{tmp_path}/status"; APT::Architecture "amd64";'
        'APT::Sandbox::User "root"; Acquire::Retries "0"; Acquire::Languages "none";'
    )

    def run(*arguments):
        environment = {"APT_CONFIG": str(tmp_path / "conf"), "PATH": os.environ["PATH"]}
        return subprocess.run([apt_get, *arguments], env=environment, capture_output=True, text=True)

    outcome = "fails"
    if run("update").returncode == 0:
        complaint = run("install", "--yes", "--download-only", "jq").stderr
        outcome = "empty" if "locate" in complaint else "untrusted" if "unauth" in complaint else "listed"
    differences = APT_3 if run("--version").stdout.startswith("apt 3") else {}
    assert outcome == differences.get(name, CASES[name])[0]
