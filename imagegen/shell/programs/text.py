"""The small filters of coreutils, and grep."""

import posixpath
import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from imagegen.shell.interface import Program, Shell
from imagegen.shell.patterns import Pattern, characters_of_class, posix
from imagegen.shell.programs.arguments import (
    Arguments,
    integer,
    known_input,
    lines_of,
    require_known,
    write_lines,
)
from imagegen.shell.signals import Unmodelled
from imagegen.shell.streams import FileError
from imagegen.shell.syntax import escapes


def _cat(shell: Shell, argv: Sequence[str]) -> int:
    status = 0
    for name in Arguments(argv, "").operands or ["-"]:
        try:
            shell.write(shell.read_file(name))
        except FileError as error:
            status = shell.complain(str(error))
    return status


def _tee(shell: Shell, argv: Sequence[str]) -> int:
    arguments, text = Arguments(argv, "a", "append:a"), shell.read()
    shell.write(text)
    for name in arguments.operands:
        shell.write_to(shell.open_for_writing(name, append="a" in arguments), text)
    return 0


def _dd(shell: Shell, argv: Sequence[str]) -> int:
    operands = dict(word.partition("=")[::2] for word in argv[1:])
    source = operands.get("if", "-")
    is_plain = operands.pop("conv", "fsync") in ("fsync", "fdatasync")
    if not (is_plain and operands.keys() <= {"if", "of", "bs", "status"}) or source.startswith("/dev/"):
        raise Unmodelled
    text = shell.read_file(source)
    shell.write_to(shell.open_for_writing(operands.get("of", "/dev/stdout")), text)
    return 0


def _cut(shell: Shell, argv: Sequence[str]) -> int:
    arguments = Arguments(argv, "d:f:c:b:s", "delimiter=:d fields=:f characters=:c output-delimiter=")
    require_known(*argv)
    spans = []
    for span in (arguments.get("f") or arguments.get("c") or arguments.get("b")).split(","):
        first, dash, last = span.partition("-")
        spans.append(
            range(integer(first or "1"), integer(last or "999999999") + 1) if dash else [integer(first)]
        )
    delimiter = arguments.get("d", "\t") if "f" in arguments else ""
    if len(delimiter) != ("f" in arguments):
        raise Unmodelled
    lines = []
    for line in lines_of(known_input(shell, arguments.operands)):
        if delimiter in line:
            items = enumerate(line.split(delimiter) if delimiter else line, 1)
            kept = [item for number, item in items if any(number in span for span in spans)]
            lines.append(arguments.get("output-delimiter", delimiter).join(kept))
        elif "s" not in arguments:
            lines.append(line)
    return write_lines(shell, lines)


def _characters(specification: str) -> str:
    text = escapes.unescape(specification, escapes.FORMAT_DASH)[0]
    return re.sub(
        r"\[:([a-z]+):\]|(.)-(.)",
        lambda m: characters_of_class(m[1]) if m[1] else "".join(map(chr, range(ord(m[2]), ord(m[3]) + 1))),
        text,
    )


def _tr(shell: Shell, argv: Sequence[str]) -> int:
    arguments = Arguments(argv, "dsc", "delete:d squeeze-repeats:s", permute=False)
    require_known(*argv)
    sets, text = [_characters(operand) for operand in arguments.operands], shell.read()
    # An unknown stretch stays one, and the text around it is translated.
    if not sets or not all(sets):
        raise Unmodelled
    if "c" in arguments:
        sets[0] = "".join(c for c in map(chr, range(256)) if c not in sets[0])
    if "d" in arguments:
        text = text.translate(dict.fromkeys(map(ord, sets[0])))
    elif len(sets) == 2:
        text = text.translate(
            dict(zip(map(ord, sets[0]), sets[1].ljust(len(sets[0]), sets[1][-1]), strict=False))
        )
    if "s" in arguments:
        text = re.sub(rf"([{re.escape(sets[-1])}])\1+", r"\1", text)
    shell.write(text)
    return 0


def _grep_pattern(arguments: Arguments, expression: str) -> Pattern:
    if "P" in arguments or "F" in arguments:
        source = re.escape(expression) if "F" in arguments else expression
    else:
        source = posix(expression, "E" in arguments).source
    if "x" in arguments or "w" in arguments:
        source = rf"^(?:{source})\Z" if "x" in arguments else rf"(?<!\w)(?:{source})(?!\w)"
    return Pattern(source, "i" in arguments, longest="P" not in arguments)


def _grep(shell: Shell, argv: Sequence[str]) -> int:
    flavour = {"egrep": ["-E"], "fgrep": ["-F"]}.get(argv[0], [])
    arguments = Arguments(
        [argv[0], *flavour, *argv[1:]],
        "EFPovqiwxcshlne:m:A:B:",
        "extended-regexp:E fixed-strings:F perl-regexp:P only-matching:o invert-match:v quiet:q silent:q",
    )
    require_known(*argv)
    expressions, names = arguments.all("e"), arguments.operands
    if not expressions:
        expressions, names = names[:1], names[1:]
    if not expressions:
        raise Unmodelled
    patterns = [
        _grep_pattern(arguments, line) for expression in expressions for line in expression.split("\n")
    ]
    texts = {name: known_input(shell, [name]) for name in names or ["-"]}
    is_labelled = len(names) > 1 and "h" not in arguments
    found = [_grep_file(shell, arguments, patterns, name, text, is_labelled) for name, text in texts.items()]
    return 0 if any(found) else shell.complain(f"`grep` finds no `{expressions[0]}`")


def _grep_file(
    shell: Shell, arguments: Arguments, patterns: Sequence[Pattern], name: str, text: str, is_labelled: bool
) -> bool:
    lines = lines_of(text)
    matches = [[match[0] for pattern in patterns for match in pattern.matches(line)] for line in lines]
    hits = [index for index, found in enumerate(matches) if bool(found) != ("v" in arguments)]
    hits = hits[: integer(arguments.get("m", str(len(hits))))]
    before, after = (integer(arguments.get(side, "0")) for side in "BA")
    if (before or after) and (is_labelled or "o" in arguments):
        raise Unmodelled
    near = {at for index in hits for at in range(max(index - before, 0), min(index + after + 1, len(lines)))}
    label, shown, chosen = f"{name}:" * is_labelled, list[str](), set(hits)
    for index in sorted(near):
        shown += ["--"] if (before or after) and shown and index - 1 not in near else []
        start = label + f"{index + 1}{':' if index in chosen else '-'}" * ("n" in arguments)
        shown += [
            start + each for each in (filter(None, matches[index]) if "o" in arguments else [lines[index]])
        ]
    if "q" not in arguments:
        shown = [f"{label}{len(hits)}"] if "c" in arguments else shown
        write_lines(shell, [name] * bool(hits) if "l" in arguments else shown)
    return bool(hits)


def _head_or_tail(shell: Shell, argv: Sequence[str]) -> int:
    arguments = Arguments([re.sub(r"^-(\d+)$", r"-n\1", word) for word in argv], "n:c:", "lines=:n bytes=:c")
    if len(arguments.operands) > 1:
        raise Unmodelled
    text, amount = known_input(shell, arguments.operands), arguments.get("c") or arguments.get("n", "10")
    items, count = list(text) if "c" in arguments else re.findall(r"[^\n]*\n|[^\n]+", text), integer(amount)
    if argv[0].endswith("head"):
        shell.write("".join(items[:count]))
    else:
        shell.write("".join(items[max(count - 1 if amount[0] == "+" else len(items) - abs(count), 0) :]))
    return 0


def _version_order(text: str) -> tuple[object, ...]:
    """Hidden names come first. What looks like a file's ending counts only where the rest is equal."""
    stem = re.sub(r"(?<=.)(\.[A-Za-z~][A-Za-z0-9~]*)+$", "", text[:1000])
    return bool(text), not text.startswith("."), _version_parts(stem), _version_parts(text)


def _version_parts(text: str) -> list[object]:
    """Digits by their value. Between them `~` comes first, then the end, then letters, then the rest."""
    return [
        int(part) if index % 2 else [*(-1 if c == "~" else ord(c) + 256 * (not c.isalpha()) for c in part), 0]
        for index, part in enumerate(re.split(r"([0-9]{1,99})", text))
    ]


def _sort_key(line: str, key: str, arguments: Arguments) -> Any:
    if not (parts := re.fullmatch(r"(?:([1-9]\d?)([nV]?)(?:,([1-9]\d?)([nV]?))?)?", key)):
        raise Unmodelled
    if key:
        separator = arguments.get("t")
        fields = line.split(separator) if separator else re.findall(r"\s*\S+", line)
        line = separator.join(fields[int(parts[1]) - 1 : int(parts[3]) if parts[3] else None])
    order = parts[2] or parts[4] or next((flag for flag in "nV" if flag in arguments), "")
    if order == "n":
        return float(number[0]) if (number := re.match(r"\s*-?(\d+\.?\d*|\.\d+)", line, re.ASCII)) else 0
    return _version_order(line) if order else line


def _sort(shell: Shell, argv: Sequence[str]) -> int:
    arguments = Arguments(argv, "urnVCzt:k:", "unique:u reverse:r version-sort:V numeric-sort:n")
    end, text = "\0" if "z" in arguments else "\n", known_input(shell, arguments.operands)
    lines, keys = text.removesuffix(end).split(end) if text else [], arguments.all("k") or [""]
    if "r" in arguments and any(re.search("[nV]", key) for key in keys):
        raise Unmodelled
    keyed = [([_sort_key(line, key, arguments) for key in keys], line) for line in lines]
    if "u" in arguments:
        keyed = [
            next(same) for _, same in groupby(sorted(keyed, key=lambda pair: pair[0]), lambda pair: pair[0])
        ]
    ordered = [line for _, line in sorted(keyed, reverse="r" in arguments)]
    if "C" not in arguments:
        shell.write("".join(line + end for line in ordered))
    return int("C" in arguments and ordered != lines)


def _uniq(shell: Shell, argv: Sequence[str]) -> int:
    lines = lines_of(known_input(shell, Arguments(argv, "").operands))
    return write_lines(shell, [line for line, _ in groupby(lines)])


def _rev(shell: Shell, argv: Sequence[str]) -> int:
    shell.write(
        "\n".join(line[::-1] for line in known_input(shell, Arguments(argv, "").operands).split("\n"))
    )
    return 0


def _wc(shell: Shell, argv: Sequence[str]) -> int:
    if list(argv[1:]) not in (["-l"], ["-w"], ["-c"]):
        raise Unmodelled
    text = known_input(shell, [])
    return write_lines(
        shell, [str({"-l": text.count("\n"), "-w": len(text.split()), "-c": len(text)}[argv[1]])]
    )


def _paste(shell: Shell, argv: Sequence[str]) -> int:
    arguments = Arguments(argv, "sd:")
    if "s" not in arguments or len(arguments.get("d", "\t")) != 1 or len(arguments.operands) > 1:
        raise Unmodelled
    return write_lines(
        shell, [arguments.get("d", "\t").join(lines_of(known_input(shell, arguments.operands)))]
    )


def _seq(shell: Shell, argv: Sequence[str]) -> int:
    numbers = [integer(word) for word in argv[1:]]
    if not 1 <= len(numbers) <= 3 or (step := numbers[1] if len(numbers) == 3 else 1) <= 0:
        raise Unmodelled
    first = numbers[0] if len(numbers) > 1 else 1
    shell.budget.reserve(max(numbers[-1] - first, 0) // step * 8)
    return write_lines(shell, [str(number) for number in range(first, numbers[-1] + 1, step)])


def _path_part(shell: Shell, argv: Sequence[str]) -> int:
    operands = Arguments(argv, "").operands
    require_known(*operands)
    if not operands:
        raise Unmodelled
    directory, name = posixpath.split(operands[0].rstrip("/") or operands[0])
    if argv[0].endswith("dirname"):
        return write_lines(shell, [directory or "."])
    return write_lines(shell, [name.removesuffix("".join(operands[1:])) or name or directory])


PROGRAMS: dict[str, Program] = {
    **dict.fromkeys(("grep", "egrep", "fgrep"), _grep),
    **dict.fromkeys(("head", "tail"), _head_or_tail),
    **dict.fromkeys(("basename", "dirname"), _path_part),
    "cat": _cat,
    "cut": _cut,
    "dd": _dd,
    "paste": _paste,
    "rev": _rev,
    "seq": _seq,
    "sort": _sort,
    "tee": _tee,
    "tr": _tr,
    "uniq": _uniq,
    "wc": _wc,
}
