"""Appends audit lines to a file."""

from __future__ import annotations

import atexit
import os
from contextlib import ExitStack
from io import FileIO
from pathlib import Path
from typing import TYPE_CHECKING

from ._engine import Engine, Op
from ._engine_handle import sharing
from ._errors import TollbarError
from ._file_lock import lock
from ._keywords import StrPath

if TYPE_CHECKING:
    from typing_extensions import Self

_open_files: dict[tuple[int, Path], AuditFile] = {}


def audit_file(path: StrPath, *, sync: bool = True) -> AuditFile:
    """An `audit` sink that continues the chain in a file. A process has one for each file.

    With `sync`, it waits for the disk with each record, so that a power cut loses none.
    """
    key = (os.getpid(), Path(path).resolve())
    with sharing:
        try:
            sink = _open_files[key] = _open_files.get(key) or AuditFile(key[1])
        except (OSError, ValueError) as error:
            message = f"cannot open the audit file {path}: {error}"
            raise TollbarError(message, code="audit_failure") from error
    sink._syncs |= sync
    return sink


class AuditFile:
    """What `audit_file` gives."""

    def __init__(self, path: Path) -> None:
        self._path, self._pid, self._syncs = path, os.getpid(), False
        with ExitStack() as undo:
            self._file = undo.enter_context(_open_to_append(path))
            engine, lock_path = Engine({}), Path(f"{path}.lock")
            lock(engine, lock_path)
            undo.callback(lock_path.unlink, missing_ok=True)
            self.last_line = _recover(engine, self._file, path)
            self._undo = undo.pop_all()
        status = os.fstat(self._file.fileno())
        self._size, self._inode = status.st_size, status.st_ino
        atexit.register(self.close)

    def __call__(self, record: object, line: str) -> None:
        if self._pid != os.getpid():
            raise OSError(f"{self._path} is the parent process's; give a child a file of its own")
        if self._file.closed:
            raise OSError(f"{self._path} is closed")
        if self.last_line and f'"prev_hash":"{self.last_line[-66:-2]}"' not in line[:200]:
            raise OSError(
                f"the record does not continue {self._path}; a wrapper needs its `last_line`"
            )
        status = self._path.stat()
        if (status.st_size, status.st_ino) != (self._size, self._inode):
            raise OSError(f"something else has changed {self._path}; close it and open it again")
        content = f"{line}\n".encode()
        try:
            if self._file.write(content) != len(content):
                raise OSError(f"there is no room for {self._path}")
            if self._syncs:
                os.fsync(self._file.fileno())
        except BaseException:
            self._file.truncate(self._size)
            raise
        self._size, self.last_line = self._size + len(content), line

    def close(self) -> None:
        """Lets another writer open the file. Records are refused from then on."""
        with sharing:
            if self._pid == os.getpid() and not self._file.closed:
                _open_files.pop((self._pid, self._path), None)
                self._undo.close()
                atexit.unregister(self.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _open_to_append(path: Path) -> FileIO:
    return FileIO(path, "a+", opener=lambda name, flags: os.open(name, flags, 0o600))


def _recover(engine: Engine, file: FileIO, path: Path) -> str:
    """Gives the last whole line. One that a crash cut short is moved to a file beside the trail."""
    size, tail = file.seek(0, os.SEEK_END), b""
    while isinstance(step := engine.command(Op.RECOVER, bytes([len(tail) >= size]) + tail), int):
        file.seek(max(size - step, 0))
        tail, size = file.read(), file.tell()
    if step["torn"]:
        with _open_to_append(Path(f"{path}.torn")) as torn:
            torn.write(tail[-step["torn"] :] + b"\n")
        file.truncate(size - step["torn"])
    file.write(step["append"].encode())
    return str(step["last_line"])
