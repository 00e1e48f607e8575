"""Compiles tollbar.wasm, and keeps the machine code in the user's cache folder."""

import os
import sys
from binascii import crc32
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

import wasmtime

_STACK_BYTES = 1 << 20
_CHECKSUM_BYTES = 4


def _close(
    owned: wasmtime.Store | wasmtime.Engine, is_ending: Callable[[], bool] = sys.is_finalizing
) -> None:
    # As Python ends, wasmtime's own module may be gone first, and it would print an error.
    if not is_ending():
        owned.close()


class Store(wasmtime.Store):
    __del__ = _close


class _Engine(wasmtime.Engine):
    __del__ = _close


@cache
def compiled() -> tuple[wasmtime.Engine, wasmtime.Module]:
    config = wasmtime.Config()
    config.max_wasm_stack = _STACK_BYTES
    engine = _Engine(config)
    wasm = Path(__file__).with_name("tollbar.wasm").read_bytes()
    releases = Path(wasmtime.__file__).parents[1].glob("wasmtime-*.dist-info")
    name = f"{crc32(wasm):08x}-{len(wasm)}-{next(releases, Path('wasmtime')).stem}.cwasm"
    with suppress(OSError, RuntimeError, wasmtime.WasmtimeError):
        return engine, wasmtime.Module.deserialize(engine, _read(_cache_folder() / name))
    module = wasmtime.Module(engine, wasm)
    with suppress(OSError, RuntimeError):
        _write(_cache_folder() / name, module.serialize())
    return engine, module


def _cache_folder() -> Path:
    chosen = Path(os.environ.get("XDG_CACHE_HOME", ""))
    usual = {"darwin": "Library/Caches", "win32": "AppData/Local"}.get(sys.platform, ".cache")
    return (chosen if chosen.is_absolute() else Path.home() / usual) / "tollbar"


def _read(path: Path) -> bytes:
    """wasmtime runs this code unchecked, so it must be whole, and nobody else's to write."""
    with path.open("rb") as file:
        status = os.fstat(file.fileno())
        if sys.platform != "win32" and (status.st_uid != os.geteuid() or status.st_mode & 0o022):
            raise PermissionError(path)
        checksum, code = file.read(_CHECKSUM_BYTES), file.read()
    if checksum != _checksum(code):
        raise OSError(f"{path} is damaged")
    return code


def _write(path: Path, code: bytearray) -> None:
    from tempfile import mkstemp

    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    descriptor, draft = mkstemp(dir=path.parent)
    try:
        with open(descriptor, "wb") as file:
            file.write(_checksum(code) + code)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _checksum(code: bytes | bytearray) -> bytes:
    return crc32(code).to_bytes(_CHECKSUM_BYTES, "little")
