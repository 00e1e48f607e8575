"""Carries what the engine wants sent to the host, and the answers back. It decides nothing."""

from __future__ import annotations

import logging
import threading
import weakref
from contextlib import suppress
from time import monotonic
from typing import Any

from ._engine import Engine, Op
from ._engine_handle import EngineHandle, sharing
from ._errors import TollbarError, error_of
from ._results import CheckResult
from ._wire import Reply, Wire, segment

# Long enough for records to gather into a batch.
_SEND_EVERY_SECONDS = 0.05
_IDLE_SECONDS = 60

News = dict[str, Any]
"""What a guard with a host must send, or has come to know."""


class Link(EngineHandle):
    """One key's connection to a host. A thread refreshes its policy and sends its records."""

    def __init__(self, wire: Wire, options: dict[str, Any], client: dict[str, Any]) -> None:
        super().__init__(options)
        self.wire = wire
        self._client = {**client, "has_key": bool(wire.api_key)}
        self._tool_names: dict[str, str] = {}
        self._rest()

    def _rest(self) -> None:
        self._errands = threading.Lock()
        self._is_tended = False
        self._used_at = monotonic()

    def after_fork(self) -> None:
        super().after_fork()
        self._rest()

    def set_up(self, engine: Engine) -> None:
        engine.command(Op.CONNECT, self._client)

    def wake(self) -> Reply | None:
        """Gets the policy before the first use, and after a rest. Gives the host's silence."""
        self._used_at = monotonic()
        if self._is_tended or not self.wire.api_key:
            return None
        with self._errands:
            if self._is_tended:
                return None
            reply = self._poll().get("reply")
            self._is_tended = True
            try:
                threading.Thread(target=self._tend, name="tollbar", daemon=False).start()
            except RuntimeError:
                self._is_tended = False
        return reply if reply and reply.status == 0 else None

    def check(self, frame: bytes, follows_links: bool) -> CheckResult:
        """Raises `TollbarAuthError` if the host refuses the key."""
        silence = self.wake()
        with self as engine:
            news = engine.ask(Op.ROUTE, engine.with_disk(frame) if follows_links else frame)
        if news["result"] is None:
            news = _accepted(self._carry(engine, news["exchanges"][0], silence))
        if news["queued"] and not self._is_tended and not silence:
            # The program is ending, and no thread will send it.
            with suppress(TollbarError):
                self.flush()
        return CheckResult(**news["result"], approval_url=news["approval_url"] or "")

    def flush(self) -> None:
        with self._errands:
            goal = None
            while True:
                news = self._poll("flush")
                goal = news["sent"] + news["queued"] if goal is None else goal
                if news["sent"] >= goal or news["queued"] == 0:
                    return
                _accepted(news)

    def request(self, operation: int, order: object) -> Any:
        """Has the host do a command on its ledger."""
        with self as engine:
            [exchange] = engine.command(operation, order)["exchanges"]
        # Users' stubs may answer with no JSON.
        if (news := self._carry(engine, exchange))["reply"].status != 200:
            _accepted(news)
        return news["reply"].json

    def tool_name(self, tool_id: str) -> str:
        if tool_id not in self._tool_names:
            tool = self.wire.send(f"/tools/{segment(tool_id)}").accepted()
            self._tool_names[tool_id] = tool["name"]
        return self._tool_names[tool_id]

    def _tend(self) -> None:
        """Not a daemon, so that the last records are sent even where `atexit` is skipped."""
        main = threading.main_thread()
        while main.is_alive():
            main.join(_SEND_EVERY_SECONDS)
            # A trapped engine is replaced at its next use, and starts again.
            with self._errands, suppress(TollbarError):
                news = self._poll()
                if news["queued"] == 0 and monotonic() - self._used_at > _IDLE_SECONDS:
                    break
        self._is_tended = False
        with suppress(TollbarError):
            self.flush()

    def _poll(self, manner: str = "") -> News:
        """Gives the news from before, with the first `error` of its exchanges, and that `reply`."""
        with self as engine:
            news: News = engine.command(Op.POLL, manner)
        for after in [self._carry(engine, exchange) for exchange in news["exchanges"]]:
            if "error" in after:
                return {**news, "error": after["error"], "reply": after["reply"]}
        return news

    def _carry(self, engine: Engine, exchange: dict[str, Any], known: Reply | None = None) -> News:
        reply = Reply(0, "the request was interrupted")
        try:
            reply = known or self.wire.send(exchange["path"], exchange["body"], exchange["headers"])
        finally:
            with self._lock:
                answer = {"ticket": exchange["ticket"], **reply._asdict()}
                news = self.go_on(engine, Op.REPLY, answer)
                if news["policy"]:
                    engine.adopt(news["policy"])
        if "warning" in news:
            logging.getLogger("tollbar").warning("%s", news["warning"])
        return {**news, "reply": reply}


def _accepted(news: News) -> News:
    if "error" in news:
        raise error_of(news["error"])
    return news


_links: weakref.WeakValueDictionary[object, Link] = weakref.WeakValueDictionary()


def link_to(wire: Wire, options: dict[str, Any], client: dict[str, Any]) -> Link:
    """Guards with the same settings share one, so that a guard for each request costs little."""
    key = (wire, frozenset(options.items()), frozenset(client.items()))
    with sharing:
        link = _links[key] = _links.get(key) or Link(wire, options, client)
    return link
