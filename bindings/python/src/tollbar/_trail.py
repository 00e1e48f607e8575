"""Hands audit records to a sink. Guards that share a sink share its chain."""

import json
import threading
import weakref
from inspect import isawaitable

from ._keywords import AuditSink


class _Chain:
    def __init__(self, last_line: str) -> None:
        self.last_line = last_line
        self.lock = threading.RLock()
        self.is_writing = False
        self.owner: object = None


_chains: dict[tuple[int, str], _Chain] = {}


class Trail:
    def __init__(self, sink: AuditSink) -> None:
        # A method is a new object each time that it is named.
        owner = getattr(sink, "__self__", sink)
        key = (id(owner), getattr(sink, "__name__", ""))
        new = _Chain(getattr(owner, "last_line", ""))
        self._sink, self.chain = sink, _chains.setdefault(key, new)
        if self.chain is new:
            try:
                weakref.finalize(owner, _chains.pop, key).atexit = False
            except TypeError:
                new.owner = owner

    def write(self, line: str) -> None:
        if self.chain.is_writing:
            raise RuntimeError("`audit` called a guard that records to it")
        self.chain.is_writing = True
        try:
            if isawaitable(self._sink(json.loads(line), line)):
                raise RuntimeError("`audit` must store the record before it returns, so not async")
            self.chain.last_line = line
        finally:
            self.chain.is_writing = False
