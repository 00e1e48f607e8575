"""The operations of docs/abi.md, on one instance."""

from __future__ import annotations

import os
from collections.abc import Callable
from time import time_ns
from typing import Any, NamedTuple

from . import _frame
from ._errors import error_of
from ._json import to_json
from ._results import CheckResult, Diagnostic, Explanation, to_diagnostics, to_explanation
from ._task_files import read_task_file
from ._trail import Trail


class Op:
    EVALUATE, CHECK, EXPLAIN, ROUTE, LOOKUPS, BEGIN, MAY_ALLOW, RECOVER = 0, 1, 2, 5, 6, 7, 9, 15
    OPEN, LOAD, VALIDATE, SETTLE, SNAPSHOT, RESTORE, SEED, FOLLOW = range(16, 24)
    UNDO, RESOLVE, APPROVAL, PENDING = range(24, 28)
    CONNECT, POLL, REPLY, PAUSE, RESUME, PAUSES = range(29, 35)
    ADVANCE, SESSION = 40, 41
    OPTIONS, QUESTION, IS_YES, HOLDER = range(48, 52)


MAX_POLICY_BYTES = 16 << 20


class PolicyInfo(NamedTuple):
    name: str = ""
    warnings: tuple[Diagnostic, ...] = ()


class Engine:
    def __init__(self, options: dict[str, Any]) -> None:
        # wasmtime takes a while to import, and a program may need no engine.
        from ._instance import Instance

        self.instance = Instance()
        self.policy = PolicyInfo()
        options = dict(options)
        self._clock: Callable[[], float] | None = options.pop("clock", None)
        self._stock: dict[int, dict[str, Any]] = {}
        self._last_line: str | None = None
        self.command(Op.OPEN, options)
        self.command(Op.SEED, os.urandom(32).hex())

    def load(self, text: str, source: str) -> None:
        """Replaces the policy, or raises and leaves the old one in force."""
        self.adopt(self.command(Op.LOAD, text[: MAX_POLICY_BYTES + 4], source))

    def adopt(self, policy: dict[str, Any]) -> None:
        self._stock = {}
        self.policy = PolicyInfo(policy["name"], tuple(to_diagnostics(policy["warnings"])))

    def with_disk(self, bare: bytes) -> bytes:
        """Adds what the engine asks of the disk. A task's body may call for further files."""
        frame, texts = bare, dict[str, str]()
        while (lookups := self.ask(Op.LOOKUPS, frame))["files"]:
            texts |= {path: read_task_file(path) for path in lookups["files"]}
            frame = bare + _frame.json_field(_frame.TASK_FILES, texts)
        moved = {it: real for it in lookups["paths"] if (real := os.path.realpath(it)) != it}
        return frame + _frame.json_field(_frame.REAL_PATHS, moved)

    def evaluate(self, frame: bytes) -> CheckResult:
        return CheckResult(**self._decide(Op.EVALUATE, frame)["result"])

    def explain(self, frame: bytes) -> Explanation:
        return to_explanation(self.ask(Op.EXPLAIN, frame))

    def check(self, frame: bytes, trail: Trail | None) -> CheckResult:
        if trail is None:
            self._last_line = None
            return CheckResult(**self._decide(Op.CHECK, frame)["result"])
        answer = self._recorded(lambda: self._decide(Op.CHECK, frame), trail)
        return CheckResult(**answer.get("error", answer)["result"])

    def step(self, operation: int, order: object, trail: Trail | None) -> Any:
        """A command that may have a record."""
        return _ok(self._recorded(lambda: self.ask(operation, order), trail))

    def command(self, operation: int, order: object = "", source: str = "") -> Any:
        return _ok(self.ask(operation, order), source)

    def ask(self, operation: int, order: object) -> Any:
        """Bytes and text are sent as they are, and all else as JSON."""
        if not isinstance(order, bytes):
            text = order if isinstance(order, str) else to_json(order)
            order = text.encode(errors="surrogatepass")
        self.instance.call(operation, order, self._now())
        return self.instance.answer()

    def _now(self) -> int:
        return time_ns() // 1_000_000 if self._clock is None else int(self._clock())

    def _decide(self, operation: int, frame: bytes) -> dict[str, Any]:
        number = self.instance.call(operation, frame, self._now())
        if number >= 0:
            return self._stock[number]
        answer: dict[str, Any] = self.instance.answer()
        if "stock" in answer:
            self._stock[answer["stock"]] = answer
        return answer

    def _recorded(self, take: Callable[[], Any], trail: Trail | None) -> Any:
        """If the step's record cannot be stored, takes it back and gives the reply that says so."""
        # Until the line is stored, the engine's chain may differ from any trail's.
        followed, self._last_line = self._last_line, None
        if trail is None:
            return take()
        with trail.chain.lock:
            if followed != trail.chain.last_line:
                self.command(Op.FOLLOW, trail.chain.last_line)
            self.instance.line = ""
            answer = take()
            try:
                if self.instance.line:
                    trail.write(self.instance.line)
            except BaseException as error:
                refusal = self.ask(Op.UNDO, (str(error) or repr(error)).encode(errors="replace"))
                if not isinstance(error, Exception):
                    raise
                return refusal
            self._last_line = trail.chain.last_line
        return answer


def _ok(reply: dict[str, Any], source: str = "") -> Any:
    if "ok" in reply:
        return reply["ok"]
    raise error_of(reply["error"], source)
