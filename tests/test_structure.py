"""What docs/architecture.md and docs/findings.md say of the code."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCES = {path: path.read_text() for path in (ROOT / "imagegen").rglob("*.py")}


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
