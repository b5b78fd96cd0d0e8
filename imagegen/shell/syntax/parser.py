"""The grammar of dash and bash, from text to a tree."""

import re
from functools import lru_cache

from imagegen.shell.syntax import tree
from imagegen.shell.syntax.tree import Assignment, Literal, Node, Redirect, Sequence, Word
from imagegen.shell.syntax.words import ShellSyntaxError, WordReader

_BLANKS = re.compile(r"(?:[ \t]|\\\n)*(?:#[^\n]*)?")
_KEYWORD = re.compile(r"(?:[a-z]+|[{}!]|\[\[|\]\])(?=[ \t\n;&|<>()]|\Z)")
_CLOSERS = {"then", "elif", "else", "fi", "do", "done", "esac", "}"}
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_FUNCTION = re.compile(r"([A-Za-z_][\w:.-]*)[ \t]*\([ \t]*\)")
_BASH_FUNCTION = re.compile(r"[ \t]*([\w:.-]+)(?:[ \t]*\([ \t]*\))?")
_ASSIGNMENT = re.compile(r"([A-Za-z_][A-Za-z0-9_]*)()()=")
_BASH_ASSIGNMENT = re.compile(r"([A-Za-z_][A-Za-z0-9_]*)(?:\[([^\]\n]*)\])?(\+?)=")
_REDIRECT = re.compile(r"([0-9]?)(<<-|<<|>>|<&|>&|<>|>\||<|>)")
_BASH_REDIRECT = re.compile(r"([0-9]*)(<<<|<<-|<<|&>>|&>|>>|<&|>&|<>|>\||[<>](?!\())")
_AND_OR = re.compile(r"&&|\|\|")
_PIPE = re.compile(r"\|(?!\|)")
_ARM_END = re.compile(r";;&|;;|;&")
_TEST_OPERATOR = re.compile(r"&&|\|\||[()<>]")
_DECLARATIONS = {"export", "local", "readonly", "declare", "typeset"}


@lru_cache(maxsize=512)
def parse(text: str, bash: bool) -> Sequence:
    parser, script = _Parser(text, bash), Sequence([])
    try:
        while parser.skip_lines():
            script.commands.append(Sequence(parser.line()))
    except ShellSyntaxError as error:
        needs_bash = not bash and not any(
            isinstance(command, tree.Unparsable) for command in parse(text, True).commands
        )
        script.commands.append(tree.Unparsable(str(error), error.offset, needs_bash))
    except RecursionError:
        script.commands.append(tree.Unparsable("it is nested too deeply", parser.offset, False))
    return script


class _Parser(WordReader):
    def __init__(self, text: str, bash: bool, origin: int = 0) -> None:
        super().__init__(text, bash, origin)
        self.awaiting_body: list[Redirect] = []

    def commands_until_parenthesis(self) -> Node:
        body = self._commands(may_be_empty=True)
        self.close(")")
        return body

    def nested_script(self, text: str, offset: int) -> Node:
        return _Parser(text + "\n)", self.bash, offset).commands_until_parenthesis()

    def skip_lines(self) -> bool:
        """Skip blanks, comments and line ends, and say whether any text is left."""
        while self.take_match(_BLANKS) and self.take("\n"):
            self._read_heredocs()
        return self.position < len(self.text)

    def line(self) -> list[Node]:
        commands = [self._terminated()]
        while self.take_match(_BLANKS) and self.position < len(self.text) and not self.at("\n"):
            commands.append(self._terminated())
        return commands

    def _keyword(self) -> str:
        self.take_match(_BLANKS)
        match = _KEYWORD.match(self.text, self.position)
        return match[0] if match else ""

    def _take_keyword(self, keyword: str) -> bool:
        return self._keyword() == keyword and self.take(keyword)

    def _unexpected(self) -> ShellSyntaxError:
        found = self._keyword() or self.text[self.position : self.position + 1].strip()
        return self.error(f"unexpected `{found}`" if found else "unexpected end")

    def _expect(self, keyword: str) -> None:
        self.skip_lines()
        if not self._take_keyword(keyword):
            raise self.error(f"missing `{keyword}`")

    def _at_closer(self) -> bool:
        return self._keyword() in _CLOSERS or self.at((")", ";;", ";&"))

    def _commands(self, may_be_empty: bool = False) -> Node:
        commands = []
        while self.skip_lines() and not self._at_closer():
            commands.append(self._terminated())
        if not commands and not may_be_empty:
            raise self._unexpected()
        return Sequence(commands)

    def _commands_until(self, keyword: str) -> Node:
        body = self._commands()
        self._expect(keyword)
        return body

    def _terminated(self) -> Node:
        command = self._and_or()
        if self.take("&"):
            return tree.Subshell(command, background=True)
        if not (self._at_closer() or self.take(";") or self.at("\n") or self.position == len(self.text)):
            raise self._unexpected()
        return command

    def _and_or(self) -> Node:
        commands, operators = [self._pipeline()], []
        while operator := self.take_match(_AND_OR):
            operators.append(operator[0])
            self.skip_lines()
            commands.append(self._pipeline())
        return tree.AndOr(commands, operators) if operators else commands[0]

    def _pipeline(self) -> Node:
        if self.bash:
            self._take_keyword("time")
        negated = self._take_keyword("!")
        commands = [self._command()]
        while self.take_match(_PIPE):
            if self.bash:
                self.take("&")
            self.skip_lines()
            commands.append(self._command())
        return tree.Pipeline(commands, negated) if negated or len(commands) > 1 else commands[0]

    def _command(self) -> Node:
        if self._at_closer():
            raise self._unexpected()
        keyword = self.bash and self._take_keyword("function")
        if function := self.take_match(_BASH_FUNCTION if keyword else _FUNCTION):
            self.skip_lines()
            return tree.FunctionDefinition(function[1], self._command())
        if (body := self._compound()) is None:
            return self._simple()
        redirects = []
        while redirect := self._redirect():
            redirects.append(redirect)
        return tree.Redirected(body, redirects) if redirects else body

    def _compound(self) -> Node | None:
        if self.bash and (expression := self.double_parentheses()):
            return tree.ArithmeticCommand(expression)
        if self.take("("):
            return tree.Subshell(self.commands_until_parenthesis())
        keyword = self._keyword()
        if keyword not in ("{", "if", "while", "until", "for", "case") and not (
            self.bash and keyword == "[["
        ):
            return None
        self.take(keyword)
        if keyword == "{":
            return self._commands_until("}")
        if keyword in ("while", "until"):
            return tree.While(self._commands_until("do"), self._commands_until("done"), keyword == "until")
        return {"if": self._if, "for": self._for, "case": self._case, "[[": self._conditional}[keyword]()

    def _if(self) -> Node:
        condition, then = self._commands_until("then"), self._commands()
        if self._take_keyword("elif"):
            return tree.If(condition, then, self._if())
        otherwise = self._commands() if self._take_keyword("else") else None
        self._expect("fi")
        return tree.If(condition, then, otherwise)

    def _for(self) -> Node:
        self.take_match(_BLANKS)
        if self.bash and self.take("(("):
            clauses = []
            for end in (";", ";", "))"):
                clauses.append(tree.ArithmeticCommand(self.balanced(end[0], quoted=True)))
                self.close(end)
            start, condition, step = clauses
            condition.expression.parts = condition.expression.parts or [Literal("1")]
            return Sequence([tree.Pipeline([start], True), tree.While(condition, self._body(), step=step)])
        if not (name := self.take_match(_NAME)):
            raise self._unexpected()
        self.skip_lines()
        words = self._words() if self._take_keyword("in") else None
        return tree.For(name[0], words, self._body())

    def _body(self) -> Node:
        self.take_match(_BLANKS)
        self.take(";")
        self._expect("do")
        return self._commands_until("done")

    def _words(self) -> list[Word]:
        words = []
        while self.take_match(_BLANKS) and (word := self.word()).parts:
            words.append(word)
        return words

    def _required_word(self) -> Word:
        self.take_match(_BLANKS)
        if not (word := self.word()).parts:
            raise self._unexpected()
        self.take_match(_BLANKS)
        return word

    def _case(self) -> Node:
        case = tree.Case(self._required_word(), [])
        self._expect("in")
        while self.skip_lines() and self._keyword() != "esac":
            self.take("(")
            patterns = [self._required_word()]
            while self.take("|"):
                patterns.append(self._required_word())
            self.close(")")
            body = self._commands(may_be_empty=True)
            end = self.take_match(_ARM_END)
            if end and end[0] != ";;" and not self.bash:
                raise self.error(f"unexpected `{end[0]}`")
            case.arms.append(tree.CaseArm(patterns, body, end[0] if end else ";;"))
        self._expect("esac")
        return case

    def _conditional(self) -> Node:
        words: list[Word] = []
        while self.skip_lines() and self._keyword() != "]]":
            if words and words[-1].bare == "=~":
                words.append(self.balanced(" \t\n"))
            elif operator := self.take_match(_TEST_OPERATOR):
                words.append(Word([Literal(operator[0])], self.offset))
            else:
                words.append(self._required_word())
        self._expect("]]")
        return tree.Conditional(words)

    def _simple(self) -> Node:
        command = tree.Simple([], [], [], self.offset)
        declares = False
        while True:
            if redirect := self._redirect():
                command.redirects.append(redirect)
            elif not command.words and (assignment := self._assignment()):
                command.assignments.append(assignment)
            elif declares and (assignment := self._assignment()):
                command.words.append(assignment)
            elif (word := self.word()).parts:
                declares = declares if command.words else word.bare in _DECLARATIONS
                command.words.append(word)
            elif command.words or command.assignments or command.redirects:
                return command
            else:
                raise self._unexpected()

    def _assignment(self) -> Assignment | None:
        if not (match := self.take_match(_BASH_ASSIGNMENT if self.bash else _ASSIGNMENT)):
            return None
        subscript = _Parser(match[2], self.bash, self.offset).word("") if match[2] else None
        if not (self.bash and self.take("(")):
            return Assignment(match[1], self.word(), bool(match[3]), subscript)
        elements: list[Word] = []
        while self.skip_lines() and not self.at(")"):
            elements.append(self._required_word())
        self.close(")")
        return Assignment(match[1], elements, bool(match[3]))

    def _redirect(self) -> Redirect | None:
        self.take_match(_BLANKS)
        if not (match := self.take_match(_BASH_REDIRECT if self.bash else _REDIRECT)):
            return None
        redirect = Redirect(int(match[1][:4] or ("<" not in match[2])), match[2], self._required_word())
        if match[2] in ("<<", "<<-"):
            self.awaiting_body.append(redirect)
        return redirect

    def _read_heredocs(self) -> None:
        for redirect in self.awaiting_body:
            delimiter = "".join(part.text for part in redirect.target.parts if isinstance(part, Literal))
            tabs = "\t*" if redirect.operator == "<<-" else ""
            closing = re.compile(rf"^{tabs}{re.escape(delimiter)}$\n?|\Z", re.MULTILINE)
            end = next(closing.finditer(self.text, self.position))
            body = self.text[self.position : end.start()]
            if tabs:
                body = re.sub(r"(?m)^\t+", "", body)
            if redirect.target.bare is None:
                redirect.target = Word([Literal(body, True)], self.offset)
            else:
                redirect.target = _Parser(body, self.bash, self.offset).word("", True, escapable="$`\\")
            self.position = end.end()
        self.awaiting_body.clear()
