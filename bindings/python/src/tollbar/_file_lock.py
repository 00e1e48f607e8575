"""One writer for a file. A file beside it names the writer, as the npm package does it."""

import json
import os
import socket
import sys
import time
from contextlib import suppress
from pathlib import Path

from ._engine import Engine, Op

_STARTED_MS = time.time() * 1000


def lock(engine: Engine, path: Path) -> None:
    """Raises if a live process has it. Delete `path` to release it."""
    own = {"host": socket.gethostname(), "pid": os.getpid(), "started": _STARTED_MS}
    with suppress(FileNotFoundError):
        age_ms = (time.time() - path.stat().st_mtime) * 1000
        held = {"text": path.read_text(errors="replace"), "age_ms": age_ms}
        name, pid = engine.command(Op.HOLDER, own | held) or ("", None)
        if name and (not pid or _is_alive(pid)):
            raise OSError(f"{name} is writing it; if that has ended, delete {path}")
        path.unlink()
    with path.open("x") as file:
        json.dump(own, file)


def _is_alive(pid: int) -> bool:
    # On Windows, the signal 0 is Ctrl-C.
    if sys.platform != "win32":
        try:
            os.kill(pid, 0)
        except OSError as error:
            return not isinstance(error, ProcessLookupError)
    return True
