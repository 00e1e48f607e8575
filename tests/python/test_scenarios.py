"""The corpus of tests/scenarios, through what every adapter calls."""

import json
import threading
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

import pytest
from hosts import ADMIN, ROOT, eventually
from tollbar import Answer, Guard, OpenAIToolsAdapter, TollbarError, audit_file
from tollbar.adapters._checker import tool_call

FOLDER = ROOT / "tests/scenarios"
SCENARIOS = [
    pytest.param(mode, scenario, id=f"{file.stem}: {scenario['name']} ({mode})")
    for file in sorted(FOLDER.glob("*.json"))
    for scenario in json.loads(file.read_text())
    for mode in scenario.get("modes", ["local", "host"])
]
assert SCENARIOS


class World:
    """A method for each step, so that an unknown step or field is an error."""

    def __init__(self, site, monkeypatch, mode, name, modes=(), policy="policy.yaml", key="admin"):
        self.site, self.monkeypatch, self.labels, self.workers = site, monkeypatch, {}, 0
        self.guard, self.trail, self.url = None, [], None
        site.policy.write_text((FOLDER / policy).read_text())
        if mode == "host":
            self.url = site.serve()
            self.key = ADMIN if key == "admin" else site.key(key, "agent")
        self.do_restart()

    def do_restart(self):
        if self.guard:
            self.guard.flush()
        self.workers += 1
        folder = self.site.folder / f"worker-{self.workers}"
        folder.mkdir()
        self.monkeypatch.chdir(folder)
        own = {"agent_id": "agent", "home": folder / "home"}
        if self.url:
            self.guard = Guard(self.url, api_key=self.key, **own)
        else:
            store = lambda record, line: self.trail.append(record)
            self.guard = Guard.load(self.site.policy.read_text(), audit=store, **own)

    def do_call(self, expect, **call):
        outcome = self._decide("call", **call)
        self._expect(outcome.result, outcome.text, "runs", call.get("args"), **expect)

    def do_open(self, expect, **call):
        outcome = self._decide("open", **call)
        assert expect.pop("outcome") == ("paused" if outcome.must_pause else "passes")
        self._expect(outcome.result, outcome.text, None, None, **expect)

    def do_reject(self, **call):
        self._decide("reject", **call)

    def do_suspend(self, **call):
        self._decide("suspend", **call)

    def do_authorize(self, expect, tool, args=None, wait_ms=0, takes_args=False, **around):
        with self._around(**around):
            try:
                result = self.guard.authorize(
                    tool=tool, args=args or {}, timeout=wait_ms / 1000, takes_args=takes_args
                )
                text = ""
            except TollbarError as error:
                result, text = error.result, str(error)
        self._expect(result, text, "runs", args, **expect)

    def do_recover(self, content, expect):
        path = Path(mkdtemp(dir=self.site.folder)) / "audit.jsonl"
        path.write_bytes(content.encode())
        try:
            with audit_file(path) as sink:
                found = {"opens": True, "last_line": sink.last_line}
        except TollbarError as error:
            assert error.code == "audit_failure"
            found = {"opens": False, "last_line": ""}
        for name, file in {"content": path, "torn": Path(f"{path}.torn")}.items():
            found[name] = file.read_bytes().decode() if file.exists() else ""
        assert found == expect

    def do_review(self, approval, **answer):
        self._review(self.labels[approval], **answer)

    def do_pending(self, expect):
        assert len(self._pending()) == expect

    def do_records(self, expect):
        self.guard.flush()
        records = self.site.records() if self.url else self.trail
        checks = [{**it["request"], **it} for it in records if it["kind"] == "check"]
        assert len(checks) == len(expect), checks
        for record, fields in zip(checks, expect, strict=True):
            assert {name: record.get(name, "") for name in fields} == fields

    def _decide(
        self,
        kind,
        tool,
        args=None,
        id="",
        conversation="",
        wait_ms=0,
        answer=None,
        resumed=False,
        repeats=False,
        takes_args=False,
        **around,
    ):
        checker = OpenAIToolsAdapter(self.guard, approval_timeout=wait_ms / 1000)._checker
        request = tool_call(tool, args or {}, id, conversation)
        options = {"answer": answer and Answer(**answer), "resumed": resumed, "repeats": repeats}
        with self._around(**around):
            return checker.decide(
                lambda: request, kind, parse=dict if takes_args else None, **options
            )

    def _around(self, sessions=(), meanwhile=None):
        stack = ExitStack()
        for session in sessions:
            stack.enter_context(self.guard.run(session_id=session))
        if meanwhile:
            answer = lambda: self._review(*eventually(self._pending), **meanwhile)
            reviewer = threading.Thread(target=answer)
            reviewer.start()
            stack.callback(reviewer.join)
        return stack

    def _pending(self):
        if self.url:
            return [asked["id"] for asked in self.site.call("/api/pending")]
        return [asked.id for asked in self.guard.pending()]

    def _review(self, id, approved, comment="", by="", groups=(), refused=False, **change):
        guard = self.guard
        if self.url:
            key = self.site.key("reviewer", by, "--group", ",".join(groups)) if by else ADMIN
            guard = Guard(self.url, api_key=key)
        answer = partial(guard.approve, groups=groups, **change) if approved else guard.deny
        assert answer(id, by=by, comment=comment) != refused

    def _expect(
        self,
        result,
        told,
        if_allowed,
        own,
        outcome=None,
        cause=None,
        approval=None,
        text="",
        args=None,
    ):
        assert args in (None, own if result.args is None else result.args)
        outcomes = {"ALLOW": if_allowed, "REQUIRE_APPROVAL": "paused", "DENY": "refused"}
        assert outcome in (None, outcomes[result.decision]), result
        assert cause in (None, result.cause) and text in told, result
        if approval:
            assert result.approval_id == self.labels.setdefault(approval, result.approval_id) != ""
            assert len(set(self.labels.values())) == len(self.labels)


@pytest.mark.parametrize(("mode", "scenario"), SCENARIOS)
def test_a_scenario(site, monkeypatch, mode, scenario):
    setting = json.loads(json.dumps(scenario))
    steps = setting.pop("steps")
    world = World(site, monkeypatch, mode, **setting)
    for step in steps:
        print(step)
        getattr(world, f"do_{step.pop('do')}")(**step)
    world.guard.flush()
