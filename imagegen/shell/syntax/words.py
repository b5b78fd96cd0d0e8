"""Reading one shell word: quotes, parameters and substitutions."""

import re
from abc import ABC, abstractmethod

from imagegen.shell.syntax import escapes
from imagegen.shell.syntax.tree import (
    Arithmetic,
    Literal,
    Node,
    Parameter,
    Part,
    ProcessSubstitution,
    Substitution,
    Word,
)

WORD_ENDS = " \t\n;&|<>()"
_PLAIN = re.compile(r"""[^ \t\n;&|<>()\\'"$`}/:\]]+""")
_SHORT_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*|[0-9@*#?$!-]")
_BRACED_NAME = re.compile(r"([#!](?=[A-Za-z0-9_@*]))?([A-Za-z_][A-Za-z0-9_]*|[0-9]+|[@*#?$!-])")
_OPERATOR = re.compile(r":?[-=?+]|##?|%%?|/[/#%]?|\^\^?|,,?|[:@]")
_ANSI_C = re.compile(r"\$'((?:[^'\\]|\\.)*)'", re.DOTALL)
_BACKQUOTED = re.compile(r"`((?:[^`\\]|\\.)*)`", re.DOTALL)


class ShellSyntaxError(Exception):
    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message)
        self.offset = offset


class WordReader(ABC):
    def __init__(self, text: str, bash: bool, origin: int = 0) -> None:
        self.text = text
        self.bash = bash
        self.origin = origin
        self.position = 0

    @abstractmethod
    def commands_until_parenthesis(self) -> Node: ...

    @abstractmethod
    def nested_script(self, text: str, offset: int) -> Node: ...

    @property
    def offset(self) -> int:
        return self.origin + self.position

    def error(self, message: str) -> ShellSyntaxError:
        return ShellSyntaxError(message, self.offset)

    def at(self, text: str | tuple[str, ...]) -> bool:
        return self.text.startswith(text, self.position)

    def take(self, text: str) -> bool:
        found = self.at(text)
        self.position += len(text) if found else 0
        return found

    def take_match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.position):
            self.position = match.end()
        return match

    def close(self, text: str) -> None:
        if not self.take(text):
            raise self.error(f"missing `{text}`")

    def word(self, ends: str = WORD_ENDS, quoted: bool = False, escapable: str = '$`"\\') -> Word:
        """Read up to one of `ends`. When `quoted`, read as between double quotes."""
        word = Word([], self.offset)
        while self.position < len(self.text):
            character = self.text[self.position]
            if self.bash and ends is WORD_ENDS and self.at(("<(", ">(")):
                self.position += 2
                word.parts.append(ProcessSubstitution(self.commands_until_parenthesis(), character == "<"))
            elif character in ends:
                break
            else:
                for part in self._parts(character, quoted, escapable):
                    _append(word.parts, part)
        return word

    def _parts(self, character: str, quoted: bool, escapable: str) -> list[Part]:
        if plain := self.take_match(_PLAIN):
            return [Literal(plain[0], quoted)]
        if character == "$":
            return [self._dollar(quoted)]
        if character == "`":
            return [self._backquoted(quoted)]
        self.position += 1
        if character == "\\":
            return self._escaped(quoted, escapable)
        if character == "'" and not quoted:
            end = self.text.find("'", self.position)
            if end < 0:
                raise self.error("missing `'`")
            text, self.position = self.text[self.position : end], end + 1
            return [Literal(text, True)]
        if character == '"' and '"' in escapable:
            inner = self.word('"', quoted=True)
            self.close('"')
            return inner.parts or [Literal("", True)]
        return [Literal(character, quoted)]

    def _escaped(self, quoted: bool, escapable: str) -> list[Part]:
        if self.take("\n"):
            return []
        following = self.text[self.position : self.position + 1]
        if not following or (quoted and following not in escapable):
            return [Literal("\\", True)]
        self.position += 1
        return [Literal(following, True)]

    def _backquoted(self, quoted: bool) -> Part:
        offset = self.offset + 1
        if not (match := self.take_match(_BACKQUOTED)):
            raise self.error("missing backquote")
        script = re.sub(r'\\([$`\\"])' if quoted else r"\\([$`\\])", r"\1", match[1])
        return Substitution(self.nested_script(script, offset), quoted)

    def _dollar(self, quoted: bool) -> Part:
        if self.bash and not quoted and (match := self.take_match(_ANSI_C)):
            return Literal(escapes.unescape(match[1], escapes.FORMAT_BASH)[0], True)
        self.position += 1
        if expression := self.double_parentheses():
            return Arithmetic(expression, quoted)
        if self.take("("):
            return Substitution(self.commands_until_parenthesis(), quoted)
        if self.take("{"):
            return self._braced(quoted)
        if name := self.take_match(_SHORT_NAME):
            return Parameter(name[0], quoted)
        return Literal("" if self.bash and not quoted and self.at('"') else "$", quoted)

    def double_parentheses(self) -> Word | None:
        """`((…))`, unless it turns out to be a subshell inside parentheses."""
        start = self.position
        if self.take("(("):
            expression = self.balanced(")", quoted=True)
            if self.take("))"):
                return expression
        self.position = start
        return None

    def balanced(self, ends: str, quoted: bool = False) -> Word:
        """Read up to one of `ends` that is not inside parentheses."""
        word, depth = Word([], self.offset), 0
        while True:
            word.parts += self.word("()" if depth else ends + "()", quoted).parts
            if self.take("("):
                depth += 1
            elif depth and self.take(")"):
                depth -= 1
            else:
                return word
            word.parts.append(Literal(self.text[self.position - 1], quoted))

    def _braced(self, quoted: bool) -> Parameter:
        name = self.take_match(_BRACED_NAME)
        parameter = Parameter(name[2], quoted, name[1] or "") if name else Parameter("", quoted)
        if self.take("["):
            parameter.subscript = self.word("]")
            self.close("]")
        if operator := self.take_match(_OPERATOR):
            parameter.operator = operator[0]
            parameter.operands = self._operands(operator[0], quoted)
        if not self.at("}"):
            # Both shells complain only when they come to expand it.
            parameter.name = ""
            self.word("}")
        self.close("}")
        return parameter

    def _operands(self, operator: str, quoted: bool) -> tuple[Word, ...]:
        if operator[-1] in "-=?+":
            return (self.word("}", quoted, escapable='$`"\\}'),)
        separator = operator[0] if operator[0] in "/:" else ""
        first = self.word("}" + separator)
        return (first, self.word("}")) if separator and self.take(separator) else (first,)


def _append(parts: list[Part], part: Part) -> None:
    last = parts[-1] if parts else None
    if isinstance(part, Literal) and isinstance(last, Literal) and last.quoted == part.quoted:
        last.text += part.text
    else:
        parts.append(part)
