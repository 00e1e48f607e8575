"""One task of a graph that has a checkpointer: its questions, answers and finished calls.

On a resume LangGraph runs the task again from its start, and hands out answers by their order. A
task may make several calls at once, so an answer is matched to the question that was shown.
"""

from __future__ import annotations

import asyncio
import threading
from collections import OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, NoReturn
from weakref import WeakKeyDictionary, WeakValueDictionary

from langchain_core.runnables import RunnableConfig
from langgraph.errors import GraphInterrupt
from langgraph.types import interrupt

from .._results import Answer

_MAX_PAUSED_TASKS = 1000
_NO_TASK = "00000000-0000-0000-0000-000000000000"


@dataclass
class Progress:
    """How far one call of a task came."""

    attempt: object = None
    answers_taken: int = 0
    is_over: bool = False
    output: Any = None


_lock = threading.Lock()
_running: WeakKeyDictionary[Any, dict[str, Progress]] = WeakKeyDictionary()
_paused: OrderedDict[str, dict[str, Progress]] = OrderedDict()
_under_way: WeakValueDictionary[object, set[asyncio.Event]] = WeakValueDictionary()
_caller: ContextVar[asyncio.Event | None] = ContextVar("tollbar_calling_tool", default=None)


class Task:
    def __init__(self, config: RunnableConfig) -> None:
        self._settings = config["configurable"]
        self._pad = self._settings["__pregel_scratchpad"]
        self.id: str = self._settings["__pregel_task_id"]
        self.attempt: object = self._pad.interrupt_counter
        with _lock:
            # The scratchpad cannot be a weak key, but this part lives just as long.
            own = _running.setdefault(self._pad.get_null_resume, {})
            self.calls = _paused.get(self.id, own)

    @classmethod
    def of(cls, config: RunnableConfig) -> Task | None:
        """None where a pause could not be resumed."""
        return cls(config) if config.get("configurable", {}).get("__pregel_checkpointer") else None

    def reply(self, tool_call_id: str) -> tuple[dict[str, Any] | None, Answer | None]:
        """The question that was last shown and its answer, if that was about this call."""
        with _lock:
            answers = self._answers()
        for question in self._shown() if answers else ():
            is_ours = isinstance(question, dict) and question.get("type") == "tollbar_approval"
            if is_ours and question["call_id"].partition("#")[0] == f"{self.id}:{tool_call_id}":
                is_answered = len(answers) > question["place"]
                return question, _read(answers[question["place"]]) if is_answered else None
        return None, None

    def skip(self, count: int) -> None:
        """Takes our answers, so that a tool's own `interrupt` does not get them."""
        with _lock, suppress(GraphInterrupt):
            for _ in range(count):
                interrupt(None)

    def pause(self, question: dict[str, Any]) -> NoReturn:
        self.keep()
        # Not under the lock: an async saver waits for the event loop, which takes that too.
        self._clear_unaddressed_answer()
        with _lock:
            with suppress(GraphInterrupt):
                while True:
                    interrupt(None)
            interrupt({**question, "place": len(self._pad.resume)})
        raise RuntimeError("the graph did not pause")

    def keep(self) -> None:
        """The task will run again."""
        with _lock:
            _paused[self.id] = self.calls
            if len(_paused) > _MAX_PAUSED_TASKS:
                _paused.popitem(last=False)

    def _answers(self) -> list[object]:
        unaddressed = self._pad.get_null_resume(False)
        return [*self._pad.resume, *([] if unaddressed is None else [unaddressed])]

    def _clear_unaddressed_answer(self) -> None:
        """LangGraph keeps it, and would give it to the next question on a resume with no answer."""
        if self._pad.get_null_resume(False) is not None:
            saver = self._settings["__pregel_checkpointer"]
            saver.put_writes(self._checkpoint(""), [("__resume__", None)], _NO_TASK)

    def _checkpoint(self, graph: str) -> RunnableConfig:
        return {
            "configurable": {
                "thread_id": self._settings["thread_id"],
                "checkpoint_ns": graph,
                "checkpoint_id": self._settings["checkpoint_map"][graph],
            }
        }

    def _shown(self) -> list[Any]:
        graph = self._settings["checkpoint_ns"].rpartition("|")[0]
        saved = self._settings["__pregel_checkpointer"].get_tuple(self._checkpoint(graph))
        return [
            shown.value
            for task, channel, interrupts in (saved and saved.pending_writes) or ()
            if (task, channel) == (self.id, "__interrupt__")
            for shown in interrupts
        ]


@asynccontextmanager
async def outlasting_siblings(config: RunnableConfig) -> AsyncIterator[None]:
    """A pause would cut short the task's other calls, and one may have used its approval."""
    task, own = config.get("configurable", {}).get("__pregel_task_id"), asyncio.Event()
    siblings = _under_way.setdefault((task or own, _caller.get()), set())
    siblings.add(own)
    token = _caller.set(own)
    try:
        yield
    except GraphInterrupt:
        own.set()
        for sibling in list(siblings):
            await sibling.wait()
        raise
    finally:
        own.set()
        _caller.reset(token)


def _read(given: object) -> Answer | None:
    """What is neither yes nor no has the question asked again."""
    fields: dict[str, Any] = given if isinstance(given, dict) else {"approved": given}
    if not isinstance(fields.get("approved"), bool):
        return None
    by, comment = (str(fields.get(name, "")) for name in ("by", "comment"))
    return Answer(fields["approved"], by, comment, args=fields.get("args"))
