"""Audit sinks."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from hosts import POLICY, python
from tollbar import Guard, TollbarError, audit_file

LS = {"scope": "shell", "command": "ls"}


def count_verified(site, path):
    site.cli("audit", "verify", "--store", path)
    return len(path.read_text().splitlines())


def test_guards_and_threads_write_one_chain(site):
    path = site.folder / "audit.jsonl"

    def check(nth):
        Guard(policy=site.policy).check(**LS)
        sink = audit_file(path, sync=False)
        return Guard(policy=site.policy, tenant_id=f"t{nth % 3}", audit=sink).check(**LS).allowed

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(check, range(200)))
    audit_file(path).close()
    assert count_verified(site, path) == 200
    path.write_text(path.read_text().replace('"ls"', '"id"', 1))
    with pytest.raises(subprocess.CalledProcessError):
        count_verified(site, path)


def test_a_method_keeps_its_chain_from_guard_to_guard(site, shop):
    for _ in range(2):
        Guard(policy=site.policy, audit=shop._store).check(**LS)
    assert shop.records[1]["prev_hash"] == shop.records[0]["hash"]


def test_a_step_that_cannot_be_recorded_is_taken_back():
    troubles = [OSError("disk full"), KeyboardInterrupt()]
    records = []

    def store(record, line):
        if troubles:
            raise troubles.pop()
        records.append(record)

    guard = Guard.load(POLICY, audit=store)
    with pytest.raises(KeyboardInterrupt):
        guard.check("cost", est_cost=10)
    assert guard.check("cost", est_cost=10).matched_rule == "deny:audit:failure"
    paid = guard.check("cost", est_cost=10)
    assert paid.allowed and [record["seq"] for record in records] == [1]
    troubles.append(OSError("disk full"))
    with pytest.raises(TollbarError, match="disk full"):
        guard.settle(paid.id, 0)
    assert guard.check("cost", est_cost=1).denied


def test_a_sink_cannot_use_its_own_guard():
    inner = []
    guard = Guard.load(POLICY, audit=lambda record, line: inner.append(guard.check(**LS)))
    assert guard.check(**LS).allowed and inner[0].denied


def test_a_torn_line_is_set_aside_and_a_second_writer_refused(site):
    path = site.folder / "audit.jsonl"
    code = """
import os, sys, tollbar
try:
    guard = tollbar.Guard.load(tollbar.starter_policy, audit=tollbar.audit_file(sys.argv[1]))
except tollbar.TollbarError as error:
    sys.exit(print(error))
if os.fork():
    os.wait()
print(guard.check("shell", command="ls").decision, flush=True)
os._exit(0)
"""
    assert python(code, path).split() == ["DENY", "ALLOW"]
    with path.open("a") as file:
        file.write('{"format":1,"se')
    with audit_file(path) as sink:
        guard = Guard.load(POLICY, audit=sink)
        assert guard.check(**LS).allowed
        assert "is writing it" in python(code, path)
    assert "closed" in guard.check(**LS).reason
    assert count_verified(site, path) == 2
    assert json.loads(path.read_text().splitlines()[1])["seq"] == 2
    assert (site.folder / "audit.jsonl.torn").read_text() == '{"format":1,"se\n'


def test_another_kind_of_file_is_left_alone(site):
    with pytest.raises(TollbarError, match="not an audit trail"):
        audit_file(site.policy)
    assert site.policy.read_text() == POLICY
