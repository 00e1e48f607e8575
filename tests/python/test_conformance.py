"""The corpus that tests/conformance/README.md describes."""

import json
from contextlib import contextmanager

import pytest
import tollbar
from hosts import ROOT
from tollbar import Guard, TollbarError

CORPUS = ROOT / "tests/conformance"


def text_of(step, key):
    if key in step:
        return (CORPUS / "policies" / step[key]).read_bytes().decode()
    return step.get(f"{key}_text")


@contextmanager
def outcome(step):
    if "expect_error" not in step:
        yield
        return
    with pytest.raises(TollbarError) as caught:
        yield
    assert {key: getattr(caught.value, key) for key in step["expect_error"]} == step["expect_error"]


def expect_warnings(step, guard):
    if "expect_warnings" in step:
        assert [warning.code for warning in guard.warnings] == step["expect_warnings"]


def expect_result(step, result, earlier):
    expected = step["expect"]
    assert result.decision in (expected if isinstance(expected, list) else [expected])
    assert result.matched_rule == step.get("expect_rule", result.matched_rule)
    assert result.observed == step.get("expect_observed", result.observed)
    assert step.get("expect_reason_contains", "") in result.reason
    approvals = [other.approval_id for other in earlier]
    approval = approvals.index(result.approval_id) if result.approval_id in approvals else "new"
    approval = approval if result.approval_id else "none"
    assert approval == step.get("expect_approval", approval)


def run_case(case):
    now, results, guard = 0, [], None
    options = {"root": "", "home": "", **case.get("options", {})}
    if "expect_diagnostics" in case:
        found = Guard.validate(text_of(case, "policy"), root=options["root"], home=options["home"])
        assert [[it.code, it.line] for it in found] == case["expect_diagnostics"]
        return

    def start():
        return Guard.load(text_of(case, "policy"), clock=lambda: now, **options)

    def earlier(place, field):
        return getattr(results[place], field) if place < len(results) else ""

    with outcome(case):
        guard = start()
        expect_warnings(case, guard)
    for step in case.get("steps", [case] if "request" in case else []):
        now = step.get("at", now)
        if (replacement := text_of(step, "reload")) is not None:
            with outcome(step):
                guard.reload(replacement)
                expect_warnings(step, guard)
        elif "settle" in step:
            with outcome(step):
                guard.settle(
                    earlier(step["settle"], "id"), step["cost"], failed=step.get("failed", False)
                )
        elif verb := next((verb for verb in ("approve", "deny") if verb in step), None):
            is_taken = getattr(guard, verb)(earlier(step[verb], "approval_id"), by="ana")
            assert is_taken == ("expect_error" not in step)
        elif "restore" in step:
            with outcome(step):
                guard.restore(step["restore"])
        elif step.get("restart"):
            snapshot, guard = guard.snapshot(), start()
            guard.restore(snapshot)
        else:
            decide, request = getattr(guard, step.get("call", "check")), step["request"]
            if "with_approval" in step:
                request = {**request, "approval_id": earlier(step["with_approval"], "approval_id")}
            result = decide(**request) if isinstance(request, dict) else decide([request])
            expect_result(step, result, results)
            results.append(result)


@pytest.mark.parametrize("path", sorted((CORPUS / "cases").iterdir()), ids=lambda path: path.name)
def test_corpus(path):
    assert "site-packages" in tollbar.__file__
    failures = []
    for case in map(json.loads, path.read_bytes().splitlines()):
        try:
            run_case(case)
        except (AssertionError, TollbarError, pytest.fail.Exception) as error:
            failures.append(f"{case['name']}: {error}")
    assert failures == []
