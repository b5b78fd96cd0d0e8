"""Running a parsed script along one route."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from imagegen.machine.values import PRESUMED, Status
from imagegen.shell.interface import Shell
from imagegen.shell.programs import launch
from imagegen.shell.run import control, redirects, simple
from imagegen.shell.run.conditions import run_conditional
from imagegen.shell.run.expansion import Expander
from imagegen.shell.run.fields import limit_arguments
from imagegen.shell.run.substitution import output_of
from imagegen.shell.signals import (
    AbandonLine,
    BadExpansion,
    ControlFlow,
    Exit,
    GiveUp,
    ShellError,
    Unmodelled,
)
from imagegen.shell.state import Function, Locate, Process
from imagegen.shell.streams import PIPE_FOLDER, FileError
from imagegen.shell.syntax import tree
from imagegen.shell.syntax.parser import parse

_FRAMES_PER_COMMAND = 32


class Interpreter(Shell):
    def launch(self, argv: Sequence[str]) -> Status:
        limit_arguments(argv)
        return launch.run(self, argv) if argv else 0

    def run_text(self, text: str, locate: Locate | None = None) -> Status:
        place, self.route.scripts[text] = self.place, None
        with self.located(locate or (lambda _: place)):
            status: Status = 0
            for line in parse(text, self.process.bash).commands:
                try:
                    status = self.run(line)
                except AbandonLine:
                    status = self.process.status = 1
            return status

    def run(self, node: tree.Node) -> Status:
        # Each look at a file goes through every change so far.
        self.budget.spend(1 + self.machine.files.depth // _FRAMES_PER_COMMAND)
        try:
            status = self._dispatch(node)
        except ShellError as error:
            goes_on = self.process.bash and isinstance(error, BadExpansion)
            ending = AbandonLine if goes_on else Exit
            raise ending(self.complain(str(error), 1 if self.process.bash else 2)) from None
        except FileError as error:
            status = self._checked(self.complain(str(error), 1 if self.process.bash else 2))
        self.process.status = status
        return status

    def _dispatch(self, node: tree.Node) -> Status:
        status: Status = 0
        match node:
            case tree.Simple():
                return self._checked(simple.run(self, node))
            case tree.Sequence():
                for command in node.commands:
                    status = self.run(command)
            case tree.AndOr():
                return control.run_and_or(self, node)
            case tree.If():
                return control.run_if(self, node)
            case tree.While():
                return control.run_while(self, node)
            case tree.For():
                return control.run_for(self, node)
            case tree.Case():
                return control.run_case(self, node)
            case tree.Pipeline(commands, False):
                return self._checked(self._pipe(commands))
            case tree.Pipeline(commands, True):
                status = self.test(commands[0] if len(commands) == 1 else tree.Pipeline(commands, False))
                return None if status is None or status is PRESUMED else int(not status)
            case tree.Subshell(body, background):
                status = self.subshell(partial(self.run, body))
                if not background:
                    return self._checked(status)
                self.process.background_status = status
                return 0
            case tree.Redirected():
                with redirects.applied(self, node.redirects):
                    return self.run(node.body)
            case tree.FunctionDefinition(name, body):
                self.process.functions = {**self.process.functions, name: Function(body, self.locate)}
            case tree.Conditional():
                return self._checked(run_conditional(self, node))
            case tree.ArithmeticCommand(expression):
                return self._checked(self._truth(expression))
            case tree.Unparsable(message, offset, needs_bash):
                self.place = self.locate(offset)
                if needs_bash:
                    raise ShellError(f"syntax error, {message}: this needs bash, and /bin/sh is dash")
                raise GiveUp(f"it cannot be parsed: {message}")
        return status

    def _checked(self, status: Status) -> Status:
        if status and "errexit" in self.process.options and not self.process.errexit_ignored:
            raise Exit(status)
        return status

    def _truth(self, expression: tree.Word) -> Status:
        try:
            return int(not Expander(self).number(expression))
        except BadExpansion as error:
            return self.complain(str(error))
        except Unmodelled as error:
            self.doubt = error.reason or "arithmetic that the check does not model"
            return None

    def test(self, node: tree.Node, handled: bool = True) -> Status:
        before = self.process.errexit_ignored, self.process.failure_handled
        self.process.errexit_ignored, self.process.failure_handled = True, handled or before[1]
        try:
            return self.run(node)
        finally:
            self.process.errexit_ignored, self.process.failure_handled = before

    def subshell(self, action: Callable[[], Status], descriptors: Mapping[int, int] | None = None) -> Status:
        child = self.process.fork()
        child.descriptors, child.exit_trap = {**child.descriptors, **(descriptors or {})}, ""
        return self.within(child, action)

    def within(self, child: Process, action: Callable[[], Status]) -> Status:
        parent, self.process = self.process, child
        try:
            try:
                status = action()
            except ControlFlow as flow:
                status = flow.status
            if trap := self.process.exit_trap:
                self.process.status = status
                self.run_text(trap)
        except ControlFlow as flow:
            status = flow.status
        finally:
            self.process = parent
        return status

    def capture(self, body: tree.Node) -> str:
        def run() -> Status:
            if self.process.bash and "inherit_errexit" not in self.process.options:
                self.process.options -= {"errexit"}
            self.process.errexit_ignored &= self.process.bash
            match body:
                case tree.Sequence([tree.Simple([], [], [tree.Redirect(0, "<", _)]) as command]):
                    if self.process.bash:  # It reads `$(< file)` as `$(cat < file)`.
                        cat = tree.Word([tree.Literal("cat")], command.offset)
                        return self.run(tree.Simple([], [cat], command.redirects, command.offset))
            return self.run(body)

        place = self.place
        output, self.process.status = output_of(self, run)
        self.place = place
        return output

    def substitute_process(self, part: tree.ProcessSubstitution) -> str:
        if not part.readable:
            return "/dev/null"
        pipe = self.new_pipe()
        self.subshell(partial(self.run, part.body), {1: pipe})
        return f"{PIPE_FOLDER}{pipe}"

    def _pipe(self, commands: Sequence[tree.Node]) -> Status:
        statuses: list[Status] = []
        reading: dict[int, int] = {}
        for command in commands:
            writing = {} if command is commands[-1] else {1: self.new_pipe()}
            statuses.append(self.subshell(partial(self.run, command), reading | writing))
            self.close(reading.get(0))
            reading = {0: writing[1]} if writing else {}
        if self.process.bash:
            self.process.pipe_statuses = tuple(statuses)
        if "pipefail" not in self.process.options:
            return statuses[-1]
        if failures := [status for status in statuses if status]:
            return failures[-1]
        if None in statuses:
            return None
        return PRESUMED if any(status is PRESUMED for status in statuses) else 0
