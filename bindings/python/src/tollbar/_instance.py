"""One wasm instance, behind the mailbox of docs/abi.md."""

import json
from struct import Struct
from typing import Any, cast

import wasmtime

from ._errors import TollbarError
from ._module import compiled

_REFUSED = -2
_RESERVE = 8
_ABI_VERSION = 1
_FIRST_BUFFER_BYTES = 4096

_put_order = Struct("<IIQ").pack_into
_get_outcome = Struct("<16xiIIII").unpack_from


class Instance:
    def __init__(self) -> None:
        engine, module = compiled()
        self._store = wasmtime.Store(engine)
        exports = wasmtime.Instance(self._store, module, []).exports(self._store)
        functions = cast("dict[str, wasmtime.Func]", exports)
        if functions["tollbar_abi_version"](self._store) != _ABI_VERSION:
            raise TollbarError("tollbar.wasm is of another release", code="invalid_module")
        self._run = functions["tollbar_run"]
        self._mailbox: int = functions["tollbar_mailbox"](self._store)
        self._memory = cast(wasmtime.Memory, exports["memory"])
        self._renew_view()
        self.has_trapped = False
        self.line = ""
        """What came with the last answer for the audit trail."""

    def call(self, operation: int, content: bytes, now: int) -> int:
        """Gives a stock number, or -1 if there is an `answer`."""
        length = len(content)
        _, _, _, address, room = _get_outcome(self._view, self._mailbox)
        if length > room:
            if self._enter(_RESERVE, max(length, _FIRST_BUFFER_BYTES), 0) == _REFUSED:
                raise TollbarError("the engine has no room for this", code="too_large")
            address = _get_outcome(self._view, self._mailbox)[3]
        if address + length > len(self._view):
            self._renew_view()
        self._view[address : address + length] = content
        return self._enter(operation, length, now)

    def answer(self) -> Any:
        _, address, length, _, _ = _get_outcome(self._view, self._mailbox)
        if address + length > len(self._view):
            self._renew_view()
        answer, _, self.line = str(self._view[address : address + length], "utf-8").partition("\n")
        return json.loads(answer)

    def _enter(self, operation: int, length: int, now: int) -> int:
        _put_order(self._view, self._mailbox, operation, length, now)
        try:
            self._run(self._store)
        except (wasmtime.Trap, wasmtime.WasmtimeError) as trap:
            self.has_trapped = True
            message = "the engine failed, perhaps for lack of memory"
            raise TollbarError(message, code="engine_failure") from trap
        result: int = _get_outcome(self._view, self._mailbox)[0]
        return result

    def _renew_view(self) -> None:
        """wasmtime sets aside all 4 GiB of addresses, so the memory grows but never moves."""
        self._view = memoryview(self._memory.get_buffer_ptr(self._store)).cast("B")
