"""Runs one student's program on one map. `runtime.ts` calls `run`, and has the robot."""

import ast
import builtins
import difflib
import json
import random
import sys
from collections import Counter, OrderedDict, defaultdict, deque
from itertools import islice
from types import FunctionType, ModuleType

FILE = "<program>"
MODULES = ("math", "random", "collections", "itertools", "functools", "heapq", "string", "copy")
COMPASS = ("north", "south", "east", "west")
WAYS = COMPASS + ("ahead", "left", "right")
# After so many steps, only those in which the robot acts or something is printed are kept.
DETAILED_STEPS = 1500
MOST_STEPS = 5000
MOST_VARIABLES = 20
LONGEST_VALUE = 70
BRACKETS = {list: "[]", tuple: "()", set: "{}", dict: "{}"}

# The beginning of a message, for each mistake of syntax that has a sentence of its own.
SYNTAX = {
    "expected ':'": "colon",
    "expected an indented block": "indent-missing",
    "unexpected indent": "indent-extra",
    "unindent does not match": "indent-uneven",
    "inconsistent use of tabs": "indent-uneven",
    "unterminated": "quote",
    "unmatched": "bracket",
    "closing parenthesis": "bracket",
    "'(' was never closed": "bracket",
    "'[' was never closed": "bracket",
    "'{' was never closed": "bracket",
    "Missing parentheses in call": "print",
    "invalid character": "character",
}
ERRORS = {
    IndexError: "index",
    KeyError: "key",
    ZeroDivisionError: "zero",
    RecursionError: "recursion",
    MemoryError: "memory",
}


class Stop(BaseException):
    """The run is over. A program's `except Exception` does not catch this."""


class Mistake(Exception):
    """An error of our own, for which the page has a sentence."""

    def __init__(self, kind: str, word: str = "", suggestion: str = "", line: int = 0) -> None:
        super().__init__(word)
        self.facts = {"kind": kind, "word": word, "suggestion": suggestion, "line": line}


def nearest(word: str, candidates: object) -> str:
    by_lower = {each.lower(): each for each in candidates if type(each) is str and not each.startswith("_")}
    return next((by_lower[each] for each in difflib.get_close_matches(word.lower(), by_lower, 1, 0.7)), "")


def one_of(word: object, choices: tuple[str, ...]) -> str:
    if type(word) is str and word in choices:
        return word
    raise Mistake("choice", describe(word), ", ".join(f'"{each}"' for each in choices))


def describe(value: object, room: int = LONGEST_VALUE) -> str:
    """A value in few letters. It runs none of the program's own code, and does not read all of a large list."""
    kind = type(value)
    if kind is int and value.bit_length() > 200:
        return "…"
    if kind in (int, float, bool, range, type(None)):
        return repr(value)
    if kind is str:
        return json.dumps(value if len(value) <= room else value[: max(room, 0)] + "…", ensure_ascii=False)
    if kind not in BRACKETS and kind not in (deque, defaultdict, Counter, OrderedDict):
        return f"<{kind.__name__}>"
    opening, closing = BRACKETS.get(kind, "[]")
    parts = []
    for item in value:
        if room <= 0:
            parts.append("…")
            break
        parts.append(describe(item, room - 2) + (f": {describe(value[item], room - 2)}" if isinstance(value, dict) else ""))
        room -= len(parts[-1]) + 2
    return opening + ", ".join(parts) + closing


def variables_of(scopes: tuple[dict, ...]) -> list[tuple[str, str]]:
    shown = {
        name: value
        for scope in scopes
        for name, value in scope.items()
        if type(name) is str and name.isidentifier() and name[0] != "_" and not isinstance(value, (FunctionType, ModuleType, type))
    }
    return [(name, describe(value)) for name, value in islice(shown.items(), MOST_VARIABLES)]


def check_calls(tree: ast.AST, functions: set[str]) -> None:
    """Python takes `use` without its brackets, and does nothing. A beginner never means that."""
    nodes = list(ast.walk(tree))
    functions = functions | {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    functions -= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    functions -= {node.arg for node in nodes if isinstance(node, ast.arg)}
    for node in nodes:
        match node:
            case ast.Expr(value=part) | ast.If(test=part) | ast.While(test=part) | ast.UnaryOp(operand=part):
                parts = [part]
            case ast.BoolOp(values=parts):
                pass
            case ast.Compare(left=left, comparators=others):
                parts = [left, *others]
            case _:
                parts = []
        for part in parts:
            if isinstance(part, ast.Name) and part.id in functions:
                raise Mistake("uncalled", part.id, line=part.lineno)


def message_of(error: BaseException) -> str:
    try:
        return str(error)[:200]
    except Exception:
        return ""


def explain(error: BaseException, names: list[str]) -> dict:
    """What the page needs in order to say what went wrong, and where."""
    line, trace = 0, error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == FILE:
            line = trace.tb_lineno
            names = [*names, *trace.tb_frame.f_locals]
        trace = trace.tb_next
    if isinstance(error, Mistake):
        return {**error.facts, "line": error.facts["line"] or line, "message": ""}

    message = error.msg if isinstance(error, SyntaxError) else message_of(error)
    kind, word, suggestion = ERRORS.get(type(error), "other"), "", ""
    if isinstance(error, SyntaxError):
        line = error.lineno or line
        kind = next((each for start, each in SYNTAX.items() if message.startswith(start)), "syntax")
        if "'==' " in message:
            kind = "equals"
        first = ((error.text or "").split() or [""])[0].rstrip(":")
        keyword = nearest(first, ("while", "for", "if", "elif", "else", "def", "return"))
        if (error.text or "").split()[:2] == ["else", "if"]:
            kind, word, suggestion = "name", "else if", "elif"
        elif kind == "syntax" and keyword and keyword != first:
            kind, word, suggestion = "name", first, keyword
    elif isinstance(error, UnboundLocalError):
        kind, word = "unbound", message.split("'")[1] if "'" in message else ""
    elif isinstance(error, NameError) and error.name:
        word = error.name
        is_text = word.lower() in (*WAYS, "jewel", "tree")
        kind, suggestion = "name", f'"{word.lower()}"' if is_text else nearest(word, names)
    elif isinstance(error, AttributeError) and error.name:
        kind, word, suggestion = "name", error.name, nearest(error.name, dir(error.obj))
    elif isinstance(error, TypeError) and "positional argument" in message:
        kind, word = "arguments", message.split("(")[0].split(".")[-1]
    elif isinstance(error, TypeError) and message == "'int' object is not iterable":
        kind = "range"
    elif isinstance(error, TypeError) and message.endswith("object is not callable"):
        kind = "no-function"
    elif isinstance(error, TypeError) and "str" in message and ("int" in message or "float" in message):
        kind = "text-and-number"
    name = type(error).__name__
    return {"kind": kind, "word": word, "suggestion": suggestion, "line": line, "message": f"{name}: {message}" if message else name}


class Run:
    """One run: the robot's functions, the budget, and the steps that the page will show."""

    def __init__(self, ask: object, limits: dict, is_traced: bool) -> None:
        self.ask, self.limits, self.is_traced = ask, limits, is_traced
        self.lines = self.actions = self.line = 0
        self.printed = self.stopped = ""
        self.is_over = False
        self.steps = []
        self.variables = None
        self.frame = None

    def stop(self, reason: str = "") -> None:
        if not self.is_over:
            self.is_over, self.stopped = True, reason
        raise Stop

    def spend(self) -> None:
        self.lines += 1
        if self.is_over or self.lines > self.limits["lines"]:
            self.stop("too-long")

    def act(self, name: str, word: str = "") -> None:
        self.spend()
        self.actions += 1
        if self.ask(name, word):
            self.stop()

    def note_step(self, is_last: bool = False) -> None:
        """Notes how things stand now that the last line has run."""
        done = [self.actions, len(self.printed)]
        is_new = not self.steps or self.steps[-1][1:3] != done
        if not self.line or not (is_last or len(self.steps) < (MOST_STEPS if is_new else DETAILED_STEPS)):
            return
        variables = variables_of((self.frame.f_globals, self.frame.f_locals))
        self.steps.append([self.line, *done, None if variables == self.variables else variables])
        self.variables = variables

    def trace(self, frame: object, event: str, _argument: object) -> object:
        if frame.f_code.co_filename != FILE:
            return None
        if event == "line":
            self.spend()
            if self.is_traced:
                self.note_step()
            self.line, self.frame = frame.f_lineno, frame
        return self.trace

    def functions(self, chooses: bool) -> dict:
        """What a program may call, besides Python's own."""

        def move(direction):
            self.act("move", one_of(direction, COMPASS))

        def forward():
            self.act("move", "ahead")

        def turn(side):
            self.act("turn", one_of(side, ("left", "right")))

        def use():
            self.act("use")

        def free(direction):
            return self.ask("free", one_of(direction, WAYS))

        def safe(direction):
            return self.ask("safe", one_of(direction, WAYS))

        def beside(thing):
            return self.ask("beside", one_of(thing, ("jewel", "tree")))

        def jewels_left():
            return self.ask("jewels", "")

        def energy():
            return self.ask("energy", "")

        def position():
            return tuple(json.loads(self.ask("position", "")))

        def read_map():
            return json.loads(self.ask("map", ""))

        def jewels():
            return [tuple(jewel) for jewel in json.loads(self.ask("values", ""))]

        def print(*values, sep=" ", end="\n", flush=False):
            room = self.limits["printed"] - len(self.printed)
            text = sep.join(map(str, values)) + end
            self.printed += text[:room]
            if len(text) > room:
                self.stop("printing")

        def input(*_prompt):
            raise Mistake("input")

        robot = (move, forward, turn, use, free, safe, beside, jewels_left, energy, position, read_map, print, input)
        # Only in an Arena does a jewel's value matter, and elsewhere the name is one that students take for a counter.
        return {function.__name__: function for function in (*robot, *[jewels] * chooses)}


def import_allowed(name: str, *rest: object, **named: object) -> ModuleType:
    if name not in MODULES:
        raise Mistake("import", name, ", ".join(MODULES))
    return __import__(name, *rest, **named)


def run(source: str, ask: object, limits: str, is_traced: bool, chooses: bool) -> str:
    """Gives what `Report` in `runtime.ts` describes, as JSON."""
    state = Run(ask, json.loads(limits), is_traced)
    functions = state.functions(chooses)
    known = {**vars(builtins), **functions, "__import__": import_allowed}
    # A program inside a text would count as one line, and could not be stepped through.
    for name in ("exec", "eval", "compile"):
        del known[name]
    scope = {"__name__": "__main__", "__builtins__": known}
    modules = [(vars(module), dict(vars(module))) for module in map(__import__, MODULES)]
    # The same program takes the same routes on every device, also in the teacher's page. A choice is run afresh for each
    # command, and would always be the same one.
    usual = None if chooses else 1
    random.seed(usual)
    random.seed = lambda a=None, seed=random.seed: seed(usual if a is None else a)
    error = None
    try:
        tree = ast.parse(source, FILE)
        check_calls(tree, set(functions))
        code = compile(tree, FILE, "exec")
        sys.settrace(state.trace)
        exec(code, scope)
        if chooses:
            if "choose" not in scope:
                raise Mistake("name", "choose", line=1)
            choice = one_of(scope["choose"](), (*COMPASS, "use"))
            state.act("use" if choice == "use" else "move", choice)
    except (Stop, SystemExit):
        pass
    except BaseException as cause:
        sys.settrace(None)
        if isinstance(cause, MemoryError):
            scope.clear()
        if not state.is_over:
            error = explain(cause, [*known, *scope, "True", "False", "None"])
            error["line"] = error["line"] or state.line
    finally:
        sys.settrace(None)
    if is_traced:
        state.note_step(is_last=True)
    scope.clear()
    for names, before in modules:
        names.clear()
        names.update(before)
    return json.dumps({"steps": state.steps, "printed": state.printed, "stopped": state.stopped, "error": error, "line": state.line})
