"""The tables of docs/findings.md. `python -m tests.findings_page` writes them."""

from pathlib import Path

from imagegen import codes
from imagegen.findings import Kind

PAGE = Path(__file__).parents[1] / "docs/findings.md"
_MARK = "from imagegen/codes/. -->\n"


def _row(code):
    says = "fail" if code.usual_kind is Kind.ERROR else code.usual_kind.value
    settle = f" To settle it: {code.settle}." if code.settle else ""
    return f"| `{code}` | {says} | {(code.meaning + settle).replace('|', chr(92) + '|')} |\n"


def current_text():
    tables = (
        f"\n### {title}\n\n| Code | Says | Cause |\n| --- | --- | --- |\n" + "".join(map(_row, members))
        for title, members in codes.by_topic().items()
    )
    return PAGE.read_text().partition(_MARK)[0] + _MARK + "".join(tables)


if __name__ == "__main__":
    PAGE.write_text(current_text())
