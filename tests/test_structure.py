"""What docs/architecture.md and docs/findings.md say of the code."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCES = {path: path.read_text() for path in (ROOT / "imagegen").rglob("*.py")}


def first_cells(page):
    rows = re.findall(r"(?m)^\| (`.*?`) \|", (ROOT / "docs" / page).read_text())
    return [re.findall(r"`(.*?)`", row) for row in rows]


def test_imports_run_one_way():
    rank = {
        package: row for row, packages in enumerate(first_cells("architecture.md")) for package in packages
    }
    upward = set()
    for path, text in SOURCES.items():
        package = path.relative_to(ROOT / "imagegen").parts[0]
        assert package.endswith(".py") or package in rank
        for node in ast.walk(ast.parse(text)):
            other = (node.module + ".").split(".")[1] if isinstance(node, ast.ImportFrom) else None
            is_ours = other in rank and other != package and node.module.startswith("imagegen.")
            if is_ours and rank[other] <= rank.get(package, len(rank)) and package != "__main__.py":
                upward.add(f"{package} imports {node.module}")
    assert not upward


def test_the_documented_finding_codes_are_those_of_the_code():
    documented = {code for codes in first_cells("findings.md") for code in codes}
    source = "\n".join(SOURCES.values())
    makers = r"Kind\.[A-Z]+,|\bcode=|\b(?:AptError|Absent|refused|_doubt|_error)\(|cannot_follow\(\s*shell,"
    used = set(re.findall(rf'(?:{makers})\s*"([a-z]+(?:-[a-z]+)*)"[,)]', source))
    assert used - documented == set()
    assert {code for code in documented if f'"{code}"' not in source} == set()


def test_the_links_between_pages_lead_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = {
        page.parent / link for page in pages for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    }
    assert links
    assert [link for link in links if not link.exists()] == []


def test_no_pattern_repeats_a_group_possessively():
    """Python before 3.11.5, which Debian 12 has, matches those wrongly. An atomic group does the same job."""
    assert [path.name for path, text in SOURCES.items() if re.search(r"\)[*+?]\+", text)] == []
