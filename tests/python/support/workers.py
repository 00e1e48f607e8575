"""A run that pauses in this process, and is resumed in one with another folder and home."""

import os
import pickle
import sys
from importlib import import_module
from pathlib import Path

from hosts import ADMIN, python
from shop import Shop
from tollbar import Guard

APPROVED, REJECTED = 600, 700


def resume_elsewhere(site, work):
    """`work(guard, pay, amount, saved)` starts a run that pays, or resumes it with a yes.

    It gives what a paused run is resumed from, or None, and what the model was told.
    """
    url, key = site.serve(), site.key("agent", "clerk")
    saved = {}
    for amount in (APPROVED, REJECTED):
        paid, saved[amount], _ = _work(work, Guard(url, api_key=key), amount, None)
        assert paid == [] and saved[amount]
    reviewer = Guard(url, api_key=ADMIN)
    for asked in site.call("/api/pending"):
        is_approved = asked["request"]["args"]["amount"] == APPROVED
        assert (reviewer.approve if is_approved else reviewer.deny)(asked["id"])

    folder = site.folder / "worker"
    folder.mkdir()
    (folder / "job").write_bytes(pickle.dumps((work.__module__, work.__name__, url, key, saved)))
    environment = {
        **os.environ,
        "HOME": str(folder),
        "PYTHONPATH": os.pathsep.join(sys.path),
        # So that the wasm is not compiled again.
        "XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME") or str(Path.home() / ".cache"),
    }
    python("import workers; workers.main()", cwd=folder, env=environment)
    approved, rejected = pickle.loads((folder / "outcome").read_bytes())
    assert approved[:2] == ([APPROVED], None) and f"paid {APPROVED}" in approved[2]
    assert rejected[:2] == ([], None) and "Denied by" in rejected[2]

    # With another timeout, a guard shares no memory with the one that asked.
    for guard in (Guard(url, api_key=key), Guard(url, api_key=key, timeout=6)):
        paid, paused, told = _work(work, guard, APPROVED, saved[APPROVED])
        assert (paid, paused) == ([], None) and "did not run" in told
        guard.flush()
    decisions = [record.get("decision") for record in site.records()]
    assert (decisions.count("REQUIRE_APPROVAL"), decisions.count("ALLOW")) == (2, 1)


def _work(work, guard, amount, saved):
    shop = Shop()
    with guard.run():
        paused, told = work(guard, shop.pay, amount, saved and pickle.loads(saved))
    return shop.paid, paused and pickle.dumps(paused), str(told)


def main():
    module, name, url, key, saved = pickle.loads(Path("job").read_bytes())
    work, guard = getattr(import_module(module), name), Guard(url, api_key=key)
    outcomes = [_work(work, guard, amount, saved[amount]) for amount in (APPROVED, REJECTED)]
    Path("outcome").write_bytes(pickle.dumps(outcomes))
