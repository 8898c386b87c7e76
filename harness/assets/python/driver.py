"""Runs one Python entry, in a child of launcher.py. It speaks harness/engines/worker/messages.rs.

An entry can get at all that is here. So this file only states the rules, and guards nothing.
"""

import ast
import builtins
import json
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from itertools import islice
from time import process_time_ns
from types import CodeType, FrameType, ModuleType
from typing import Any, BinaryIO, NoReturn

# The modules that only compute.
MODULES = """
    __future__ abc array base64 binascii bisect cmath collections contextlib copy dataclasses
    decimal enum fractions functools graphlib heapq itertools json math numbers operator re
    statistics string struct textwrap types typing unicodedata zlib
""".split()  # noqa: SIM905
REFUSED_FUNCTIONS = ["open", "input", "breakpoint"]

# What Python calls the entry's file. Every entry has the same, so none can see its own name.
FILE = "entry.py"
# The globals that `python entry.py` starts with, and that never change.
GLOBALS = vars(ModuleType("__main__")) | {
    "__file__": FILE,
    "__cached__": None,
    "__loader__": SourceFileLoader("__main__", FILE),
}
# The entry's 5,000 calls, and the driver's own.
DEEPEST_CALL = 5_050
LARGEST_NUMBER = 2**32 - 1
MOST_PRINTED = 1 << 20

IGNORED_CLICK = "0,0,0"
BYTE_TEXTS = [str(number) for number in range(256)]
# A value of one of these stands for the same number whenever it comes.
PLAIN_TYPES = {bool, bytes, float, int, str}
to_json = json.JSONEncoder(ensure_ascii=False).encode

Json = Any
Engine = Callable[..., Any]


class Problem(BaseException):
    """Why there is no answer, as the variant of that name in messages.rs."""

    def __init__(self, variant: str, content: Json) -> None:
        self.json = {variant: content}


class Printed:
    """Stands in for standard output."""

    def __init__(self, is_kept: bool) -> None:
        self.room = MOST_PRINTED if is_kept else 0
        self.text = ""

    def write(self, text: str) -> None:
        self.text += text[: self.room - len(self.text)]

    def flush(self) -> None:
        pass

    def take(self) -> str:
        text, self.text = self.text, ""
        return text


def described(value: object, show: Callable[[object], str] = repr, most: int = 40) -> str:
    """A value as a message shows it."""
    with suppress(Exception):
        text = show(value)
        # An address would differ from run to run.
        if " at 0x" not in text:
            return text if len(text) <= most else text[:most] + "..."
    return f"a value of type {type(value).__name__}"


def whole_number(value: Any, what: str) -> int:
    try:
        number = int(value)
    except (TypeError, ValueError, OverflowError):
        number = -1
    if not 0 <= number <= LARGEST_NUMBER:
        cause = f"gives {described(value)} as {what}, which is no whole number from 0"
        raise Problem("Garbled", cause)
    return number


class Script:
    """The entry's source, compiled."""

    def __init__(self, source: str) -> None:
        self.lines = source.encode().splitlines()
        self.last_place = (1, 1)
        self.last_expression: CodeType | None = None
        try:
            # Only bytes are read by the encoding that they declare, as a file would be.
            module = ast.parse(source.encode() if "coding" in source else source, FILE)
            last = module.body[-1] if module.body else None
            if last:
                self.last_place = self.place(last.lineno, last.col_offset)
            if isinstance(last, ast.Expr):
                module.body.pop()
            self.statements = compile(module, FILE, "exec")
            if isinstance(last, ast.Expr):
                self.last_expression = compile(ast.Expression(last.value), FILE, "eval")
        except SyntaxError as error:
            line, column = error.lineno or 1, error.offset or 1
            # The parser counts characters, and quotes the line. The compiler counts bytes.
            place = (line, column) if error.text else self.place(line, column - 1)
            raise compile_error(f"{type(error).__name__}: {error.msg}", place) from None
        except (ValueError, RecursionError, MemoryError) as error:
            raise compile_error(f"{type(error).__name__}: {error}", (1, 1)) from None

    def place(self, line: int, offset: int) -> tuple[int, int]:
        """A line and a column in characters, from 1, for an offset in bytes."""
        before = b"".join(self.lines[line - 1 : line])[:offset]
        return line, len(before.decode(errors="replace")) + 1

    def where(self, steps: list[tuple[FrameType, int]]) -> str:
        """The place of the first of these instructions that is in the entry's own text."""
        for frame, instruction in steps:
            if frame.f_code.co_filename == FILE:
                positions = islice(frame.f_code.co_positions(), instruction // 2, None)
                line, _, offset, _ = next(positions)
                return " at line {}, column {}".format(*self.place(line or 1, offset or 0))
        return ""

    def run(self, names: dict[str, Any]) -> Engine:
        exec(self.statements, names)
        last = eval(self.last_expression, names) if self.last_expression else None
        engine = last if callable(last) else names.get("f")
        if callable(engine):
            return engine  # type: ignore[no-any-return]
        found = f"`f` is {described(engine)}" if "f" in names else "there is no `f`"
        if self.last_expression:
            found = f"the last statement gives {described(last)}, and {found}"
        remedy = "end with a function, such as `lambda c:...`, or define `f`"
        raise compile_error(f"{found}; {remedy}", self.last_place)


def compile_error(message: str, place: tuple[int, int]) -> Problem:
    line, column = (max(number, 1) for number in place)
    content = {"message": message, "place": {"line": line, "column": column}}
    return Problem("DoesNotCompile", content)


def new_module(names: dict[str, Any]) -> ModuleType:
    module = ModuleType(names["__name__"])
    vars(module).update(names)
    return module


class Game:
    """Plays the entry's games, one after another, and keeps the answers as text."""

    def __init__(self, source: str) -> None:
        self.script = Script(source)
        self.answers: list[str] = []
        # The first refusal, which no `try` takes back, and how many answers came before it.
        self.refusal: tuple[Problem, int] | None = None
        # The text of each answer that has come, by its cell and its player. It saves much time.
        self.moves: dict[object, dict[object, str]] = {}
        self.wins: dict[object, dict[object, str]] = {}
        self.names: dict[str, Any] = {}
        self.modules: dict[str, ModuleType] = {}
        # Each value that has been numbered is kept, so that no other gets its address.
        self.numbered: dict[int, tuple[int, object]] = {}
        self.builtins = vars(builtins) | {name: self.refusing(name) for name in REFUSED_FUNCTIONS}
        self.builtins |= {"__import__": self.import_module, "id": self.id, "hash": self.hash}
        clocks = [name for name, value in vars(time).items() if callable(value)]
        vars(time).update({name: self.refusing(f"time.{name}") for name in clocks})
        if sys.platform != "win32":
            # The sandbox sends this for no other call.
            signal.signal(signal.SIGSYS, lambda *_: self.refuse("asks for random numbers"))

    def refuse(self, deed: str, reason: str = "an entry may only compute") -> NoReturn:
        steps = []
        frame: FrameType | None = sys._getframe()
        while frame:
            steps.append((frame, frame.f_lasti))
            frame = frame.f_back
        problem = Problem("Refused", f"{deed}{self.script.where(steps)}; {reason}")
        self.refusal = self.refusal or (problem, len(self.answers))
        raise problem

    def refusing(self, name: str) -> Engine:
        return lambda *_, **__: self.refuse(f"calls `{name}`")

    def id(self, value: object) -> int:
        """Counts the values that it is asked about, since addresses differ between machines."""
        return self.numbered.setdefault(id(value), (len(self.numbered) + 1, value))[0]

    def hash(self, value: object) -> int:
        is_by_address = callable(value) or type(value).__hash__ is object.__hash__
        return self.id(value) if is_by_address else hash(value)

    def import_module(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> object:
        if level == 0 and name.partition(".")[0] in MODULES:
            found = __import__(name, fromlist=fromlist)
            if found.__name__ not in self.modules:
                self.modules[found.__name__] = new_module(vars(found))
            return self.modules[found.__name__]
        # Python's own C code asks in this way, and then takes the module from `sys.modules`.
        if fromlist == [] and globals:
            __import__(name)
            return None
        self.refuse(f"imports `{'.' * level}{name}`", f"an entry may import {', '.join(MODULES)}")

    def start(self, board: list[int]) -> None:
        # The last game's values go now, rather than when the collector comes to them.
        self.names.clear()
        self.modules, self.numbered = {}, {}
        self.names = GLOBALS | {"__annotations__": {}, "__builtins__": new_module(self.builtins)}
        self.board, self.cells = board, len(board)
        self.engine = self.script.run(self.names)

    def play_moves(self, clicks: list[int]) -> None:
        engine, answers, moves, wins = self.engine, self.answers, self.moves, self.wins
        for click in clicks:
            answer = engine(click)
            if not answer:
                answers.append(IGNORED_CLICK)
                continue
            try:
                cell, player, won = answer
            except (TypeError, ValueError):
                forms = "neither `(cell, player, won)` nor falsy"
                raise Problem("Garbled", f"answers {described(answer)}, which is {forms}") from None
            known = wins if won else moves
            try:
                answers.append(known[cell][player])
            except (KeyError, TypeError):
                numbers = whole_number(cell, "the cell"), whole_number(player, "the player")
                answers.append("{},{},{}".format(2 if known is wins else 1, *numbers))
                if {type(cell), type(player)} <= PLAIN_TYPES:
                    known.setdefault(cell, {})[player] = answers[-1]

    def name_winners(self, boards: list[list[int]]) -> None:
        for board in boards:
            self.answers.append(str(whole_number(self.engine(board), "the winner")))

    def play_positions(self, clicks: list[int]) -> None:
        for click in clicks:
            status = whole_number(self.engine(click, self.board), "the status")
            cells = self.board[: self.cells]
            if len(cells) < self.cells:
                raise Problem("Garbled", f"leaves {len(cells)} of the board's {self.cells} cells")
            try:
                texts = [BYTE_TEXTS[cell] for cell in bytes(cells)]
            except (TypeError, ValueError):
                texts = [str(whole_number(it, f"`board[{at}]`")) for at, it in enumerate(cells)]
            self.answers.append(f"{','.join(texts)},{status}")

    def obey(self, message: Json) -> None:
        match message:
            case "Check":
                self.start([])
            case {"Answer": {"start": board, "questions": questions}}:
                if board is not None:
                    self.start(board)
                match questions:
                    case {"Moves": clicks}:
                        self.play_moves(clicks)
                    case {"Winners": boards}:
                        self.name_winners(boards)
                    case {"Positions": clicks}:
                        self.play_positions(clicks)

    def problem_of(self, error: BaseException) -> Json:
        steps, trace = [], error.__traceback__
        while trace:
            steps.append((trace.tb_frame, trace.tb_lasti))
            trace = trace.tb_next
        where = self.script.where(steps[::-1])
        match error:
            case RecursionError():
                return {"Limit": f"overflows the stack{where}: its recursion goes too deep"}
            case SystemExit():
                return {"Throws": f"exits{where}"}
        words = f"{type(error).__name__}: {described(error, str, 300)}".removesuffix(": ")
        return {"Throws": f"raises{where}: {words}"}


class Worker:
    """Answers each message within its time."""

    def __init__(self, setup: Json, output: BinaryIO) -> None:
        self.source: str = setup["source"]
        self.game_time = setup["game_time"]["secs"] + setup["game_time"]["nanos"] / 1e9
        self.output = output
        self.game: Game | None = None
        sys.stdout = self.printed = Printed(setup["keeps_printed"])
        if sys.platform != "win32":
            signal.signal(signal.SIGPROF, self.run_out_of_time)

    def set_timer(self, seconds: float) -> None:
        if sys.platform != "win32":
            # It comes again every 0.1 s, in case the entry has left no stack for the handler.
            signal.setitimer(signal.ITIMER_PROF, seconds, 0.1)

    def run_out_of_time(self, _number: int, _frame: FrameType | None) -> None:
        sys.setrecursionlimit(2 * DEEPEST_CALL)
        self.reply("OutOfTime")
        os._exit(0)

    def answer(self, token: int, message: Json) -> None:
        self.token, self.started = token, process_time_ns()
        self.set_timer(self.game_time)
        problem: Json = None
        try:
            if message != "Restart":
                self.game = self.game or Game(self.source)
                self.game.obey(message)
        except MemoryError:
            problem = "OutOfMemory"
        except Problem as error:
            problem = error.json
        except BaseException as error:
            if not self.game:
                raise
            problem = self.game.problem_of(error)
        if self.game and problem:
            self.game.names.clear()
        self.reply(problem)

    def reply(self, problem: Json) -> None:
        self.set_timer(0)
        numbers = ""
        if game := self.game:
            if game.refusal:
                refusal, count = game.refusal
                problem, game.refusal = refusal.json, None
                del game.answers[count:]
            numbers = ",".join(game.answers)
            game.answers.clear()
        seconds, nanoseconds = divmod(process_time_ns() - self.started, 10**9)
        # The time has a fixed width, or it would decide where later values lie in memory.
        line = (
            f'{{"token":{self.token},"numbers":[{numbers}],"problem":{to_json(problem)},"fuel":0,'
            f'"time":{{"secs":{seconds:5},"nanos":{nanoseconds:9}}},'
            f'"printed":{to_json(self.printed.take())}}}\n'
        )
        self.output.write(line.encode(errors="replace"))
        self.output.flush()


def serve(setup: Json, lines: BinaryIO, replies: BinaryIO) -> bool:
    """Answers until caddie goes or asks for a restart, and says whether it has asked."""
    sys.setrecursionlimit(DEEPEST_CALL)
    worker = Worker(setup, replies)
    for token in lines:
        message = json.loads(next(lines).decode())
        worker.answer(int(token), message)
        if message == "Restart":
            return True
    return False
