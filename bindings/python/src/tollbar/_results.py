"""What a guard answers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Decision = Literal["ALLOW", "DENY", "REQUIRE_APPROVAL"]

# The `matched_rule` of each result that is made outside the engine.
_RULE_OF_CAUSE = {
    "approved": "allow:approved",
    "rejected": "deny:approved",
    "expired": "deny:approval:expired",
    "timeout": "deny:approval:timeout",
    "approval_used": "deny:approval:used",
    "invalid_request": "deny:request:invalid",
    "host_auth": "deny:host:auth",
}


@dataclass
class CheckResult:
    """Run the action only if it is `allowed`: one that is not `denied` may need approval."""

    decision: Decision
    reason: str
    matched_rule: str = ""
    approval_id: str = ""
    approval_url: str = ""
    id: str = ""
    observed: Decision | None = None
    cause: str = field(default="other", kw_only=True, compare=False)
    """What kind of thing decided. Branch on this, not on `matched_rule`."""
    approvers: Sequence[dict[str, Any]] = field(default=(), kw_only=True)
    """If it asks: each `group` that must approve, with its `count` and how many are `missing`."""
    args: Any = field(default=None, kw_only=True, repr=False)
    """The arguments that a reviewer has approved in place of the call's own. Nothing is masked."""

    def __bool__(self) -> bool:
        """So that `if guard.check(…):` means what it seems to."""
        return self.allowed

    @property
    def allowed(self) -> bool:
        return self.decision == "ALLOW"

    @property
    def denied(self) -> bool:
        return self.decision == "DENY"

    @property
    def needs_approval(self) -> bool:
        return self.decision == "REQUIRE_APPROVAL"


class ExplainedPart(NamedTuple):
    """One part of a request, and what the policy says of that part alone."""

    kind: str
    scope: str
    text: str
    decision: Decision
    reason: str
    matched_rule: str
    action: str = ""
    line: int | None = None
    effects: tuple[str, ...] = ()
    """What a command does; empty if Tollbar does not know, or the policy uses no effects."""


@dataclass
class Explanation(CheckResult):
    """`line` is that of the deciding rule."""

    line: int | None = None
    parts: tuple[ExplainedPart, ...] = ()


class Diagnostic(NamedTuple):
    """One problem in a policy."""

    severity: Literal["error", "warning"]
    code: str
    message: str
    line: int
    column: int


class Answer(NamedTuple):
    """A person's answer to an approval."""

    approved: bool
    by: str = ""
    comment: str = ""
    groups: Sequence[str] = ()
    args: Mapping[str, Any] | None = None
    """With a yes: all of the call's arguments, as they are to run."""
    revision: int | None = None
    """That of the approval which the person saw. If it has another by now, a yes is refused."""


class Approval(NamedTuple):
    """One action that a person was asked about. Times are milliseconds since the Unix epoch."""

    id: str
    state: Literal["pending", "approved", "denied", "expired", "used"]
    request: dict[str, Any]
    matched_rule: str
    reason: str
    created_at: int
    expires_at: int
    resolution: dict[str, Any] | None = None
    approvers: Sequence[dict[str, Any]] = ()
    approved_by: Sequence[dict[str, Any]] = ()
    original_args: Any = None
    revision: int = 0


class Pause(NamedTuple):
    """While it stands, each check that it covers is denied."""

    all: bool = False
    agent_id: str = ""
    session_id: str = ""
    by: str = ""
    reason: str = ""
    at: int = 0


def known_fields(names: tuple[str, ...], wire: dict[str, Any]) -> dict[str, Any]:
    """A later engine or host may send more."""
    return {name: wire[name] for name in names if name in wire}


def to_approval(wire: dict[str, Any]) -> Approval:
    return Approval(**known_fields(Approval._fields, wire))


def to_diagnostics(wire: list[dict[str, Any]]) -> list[Diagnostic]:
    return [Diagnostic(**known_fields(Diagnostic._fields, entry)) for entry in wire]


def to_explanation(wire: dict[str, Any]) -> Explanation:
    fields = (known_fields(ExplainedPart._fields, it) for it in wire["parts"])
    parts = (ExplainedPart(**{**it, "effects": tuple(it.get("effects", ()))}) for it in fields)
    return Explanation(**{**wire, "parts": tuple(parts)})


def result_of(cause: str, reason: str, approval_id: str = "") -> CheckResult:
    """A denial that is made outside the engine."""
    return CheckResult("DENY", reason, _RULE_OF_CAUSE[cause], approval_id, cause=cause)


def cause_in(answer: dict[str, Any]) -> str:
    """An older server sends no cause. Nothing else may look into the text of `matched_rule`."""
    causes = {rule: cause for cause, rule in _RULE_OF_CAUSE.items()} | {"": "no_rule"}
    return answer.get("cause") or causes.get(answer.get("matched_rule", ""), "other")


def failure(label: str, opening: str, error: BaseException) -> CheckResult:
    """A denial that something around the engine caused."""
    reason = f"{opening}: {str(error) or repr(error)}"
    return CheckResult("DENY", reason, f"deny:{label}:failure", cause="failure")


def guard_failure(error: BaseException) -> CheckResult:
    return failure("engine", "The guard failed", error)
