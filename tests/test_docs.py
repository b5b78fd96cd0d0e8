"""The docs against the program."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from imagegen import codes
from imagegen.cli.main import main
from tests import findings_page

ROOT = Path(__file__).parents[1]
EXAMPLES = re.findall(r"(?s)```dockerfile\n(.*?)```\n\n```text\n(.*?)```", findings_page.PAGE.read_text())


def test_the_page_of_findings_lists_the_codes_as_they_are_defined():
    assert findings_page.PAGE.read_text() == findings_page.current_text(), "run `make docs`"


def test_every_code_is_used():
    package = ROOT / "imagegen"
    paths = (
        path for path in (*package.rglob("*.py"), *package.rglob("*.yaml")) if path.parent.name != "codes"
    )
    words = set(re.findall(r"[\w-]+", "".join(path.read_text() for path in paths)))
    assert [code for code in codes.by_name() if not words & {code, code.upper().replace("-", "_")}] == []


@pytest.mark.parametrize(
    ("dockerfile", "output"), EXAMPLES, ids=[re.search(r"\[(.*?)]", o)[1] for _, o in EXAMPLES]
)
def test_an_example_prints_what_the_page_shows(dockerfile, output, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "Dockerfile").write_text(dockerfile)
    assert output in CliRunner().invoke(main, ["check", "--offline", "-f", "Dockerfile"]).stdout


def test_the_readme_opens_with_real_output(monkeypatch):
    monkeypatch.chdir(ROOT)
    command, output = re.search(
        r"(?s)```console\n\$ imagegen (.*?)\n(.*?)```", Path("README.md").read_text()
    ).groups()
    without_date = re.compile(r"table of \S+").sub
    assert without_date("", CliRunner().invoke(main, shlex.split(command)).stdout) == without_date("", output)


def test_the_page_of_fixes_opens_with_a_real_patch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command, output = re.search(
        r"(?s)```console\n\$ imagegen (.*?)\n(.*?)(?<=\n)\$ ", (ROOT / "docs/fixing.md").read_text()
    ).groups()
    Path("Dockerfile").write_text("".join(re.findall(r"(?m)^[ -](?!--)(.*\n)", output)))
    assert CliRunner().invoke(main, [*shlex.split(command), "--offline"]).output == output


@pytest.mark.parametrize("group", [[], ["cache"], ["ci"], ["table"]])
def test_no_help_cuts_a_summary_short(group):
    assert "...\n" not in CliRunner().invoke(main, [*group, "--help"]).stdout.partition("Commands:")[2]


def test_the_links_between_pages_lead_somewhere():
    def anchors(page):
        titles = re.findall(r"(?m)^#+ (.*)", page.read_text())
        return {"", *(re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles)}

    pages = [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]
    links = {
        (page.parent / file if file else page, anchor)
        for page in pages
        for file, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text())
    }
    assert links
    assert [
        (page, anchor)
        for page, anchor in links
        if not page.exists() or (anchor and anchor not in anchors(page))
    ] == []
