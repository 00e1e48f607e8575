"""One writer for a file. A file beside it names the writer, as the npm package does it."""

import json
import os
import socket
import sys
import time
from contextlib import suppress
from pathlib import Path

# A lock that still names nobody after this long was left half written.
_WRITING_SECONDS = 5


def lock(path: Path) -> None:
    """Raises if another live process has it. Delete `path` to release it."""
    try:
        _take(path)
    except FileExistsError:
        if holder := _live_holder(path):
            raise OSError(f"{holder} is writing it; if that has ended, delete {path}") from None
        path.unlink(missing_ok=True)
        _take(path)


def _take(path: Path) -> None:
    with path.open("x") as file:
        json.dump({"host": socket.gethostname(), "pid": os.getpid(), "started": 0}, file)


def _live_holder(path: Path) -> str:
    try:
        holder = json.loads(path.read_bytes())
        host, pid = holder["host"], holder["pid"]
    except (ValueError, LookupError, TypeError):
        return "another process" if time.time() - path.stat().st_mtime < _WRITING_SECONDS else ""
    is_alive = host != socket.gethostname() or _is_another_live_process(pid)
    return f"process {pid} on {host}" if is_alive else ""


def _is_another_live_process(pid: int) -> bool:
    # Our own id is that of an earlier process, as in a restarted container.
    if pid == os.getpid():
        return False
    # On Windows, the signal 0 is Ctrl-C.
    if sys.platform != "win32":
        try:
            with suppress(PermissionError):
                os.kill(pid, 0)
        except ProcessLookupError:
            return False
    return True
