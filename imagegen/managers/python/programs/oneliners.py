"""`python -c` programs that only import and print. They are read, and never run."""

import ast
import re
import warnings

from imagegen.managers.python.environments.python import Python

MAX_CHARACTERS = 2000
_STATEMENTS = (ast.Import, ast.ImportFrom, ast.Expr, ast.Assert, ast.Assign)
_HARMLESS_CALLS = re.compile(
    r"print|str|int|len|map|repr|tuple|list|format|join|split|replace|strip|startswith|dirname|exit|version|machine|"
    r"python_version|getsitepackages|get_(path|paths|config_var|python_version|python_lib|include|arch_list)|"
    r"is_available|device_count|compiled_with_cxx11_abi"
)


def _parsed(code: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code) if len(code) <= MAX_CHARACTERS else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def only_prints(code: str) -> bool:
    if (module := _parsed(code)) is None or not all(isinstance(each, _STATEMENTS) for each in module.body):
        return False
    calls = (node.func for node in ast.walk(module) if isinstance(node, ast.Call))
    return all(
        _HARMLESS_CALLS.fullmatch(getattr(call, "attr", None) or getattr(call, "id", "")) for call in calls
    )


def output(code: str | None, python: Python) -> str | None:
    """What the usual ways of asking for the version print. No code stands for `--version`."""
    if code is None:
        return f"Python {python.version}\n" if python.version != python.minor else None
    module = _parsed(code)
    if not module or not re.fullmatch(r"import sys\nprint\(.*\)", text := ast.unparse(module)):
        return None
    major, minor = python.minor.split(".")
    text = re.sub(r"(sys\.)version_info(\.major|\[0\])", "MAJOR", text.partition("\n")[2])
    text = re.sub(r"(sys\.)version_info(\.minor|\[1\])", "MINOR", text)
    text = re.sub(r"\*?sys\.version_info\[0?:2\]|\*sys\.version_info\b", "MAJOR, MINOR", text)
    forms = (
        r"print\(f'([\w.-]*)\{MAJOR\}([\w.-]*)\{MINOR\}'\)",
        r"print\('([\w.-]*)%[ds]([\w.-]*)%[ds]' % \(?MAJOR, MINOR\)?\)",
        r"print\('([\w.-]*)\{0?\}([\w.-]*)\{1?\}'\.format\(MAJOR, MINOR\)\)",
        r"print\(()'([\w.-]*)'\.join\(map\(str, MAJOR, MINOR\)\)\)",
    )
    found = next(filter(None, (re.fullmatch(form, text) for form in forms)), None)
    return f"{found[1]}{major}{found[2]}{minor}\n" if found else None
