"""Every error that Tollbar raises, but for the `ValueError` of a bad argument."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ._results import CheckResult, Diagnostic, result_of, to_diagnostics


class TollbarError(PermissionError):
    """`code` is stable, unlike the message. `result` is the decision that it is about, if any."""

    code = "error"

    def __init__(
        self, message: str = "", result: CheckResult | None = None, *, code: str = ""
    ) -> None:
        super().__init__(message)
        self.result = result
        self.code = code or self.code


class TollbarPolicyError(TollbarError):
    """A policy did not load. `code`, `line` and `column` are those of its first error."""

    def __init__(
        self,
        message: str = "",
        *,
        code: str = "invalid_policy",
        line: int = 0,
        column: int = 0,
        diagnostics: Sequence[Diagnostic] = (),
    ) -> None:
        super().__init__(message, code=code)
        self.line = line
        self.column = column
        self.diagnostics = list(diagnostics)


class _AboutAction(TollbarError):
    result: CheckResult

    def __init__(
        self,
        message: str = "",
        result: CheckResult | None = None,
        approval_id: str = "",
        approval_url: str = "",
    ) -> None:
        super().__init__(message, CheckResult("DENY", message) if result is None else result)
        self.approval_id = approval_id or self.result.approval_id
        self.approval_url = approval_url or self.result.approval_url


class TollbarDenied(_AboutAction):
    """The action must not run."""

    code = "denied"


class TollbarApprovalDenied(TollbarDenied):
    """A person refused the action."""

    code = "approval_denied"


class TollbarApprovalRequired(_AboutAction):
    """The action needs an approval, and the caller does not wait for one."""

    code = "approval_required"


class TollbarApprovalExpired(_AboutAction):
    """The approval lapsed."""

    code = "approval_expired"


class TollbarApprovalTimeout(_AboutAction):
    """The caller's time passed. The approval is still pending."""

    code = "approval_timeout"


class TollbarExecutionError(_AboutAction):
    """The host was to run an allowed call. `status` says what became of that."""

    code = "execution"
    status = "failed"


class TollbarAuthError(TollbarError):
    """The host refused the key, with this HTTP `status`."""

    code = "auth"

    def __init__(
        self, message: str = "", status: int = 401, result: CheckResult | None = None
    ) -> None:
        super().__init__(message, result_of("host_auth", message) if result is None else result)
        self.status = status


class PolicyWarning(UserWarning):
    """A policy has loaded, but one of its lines may not mean what it seems to."""


class ProviderToolWarning(UserWarning):
    """The model's provider runs this tool, so no call of it can be judged."""


def error_of(failure: dict[str, Any], source: str = "") -> TollbarError:
    """An error as the engine gives it."""
    if policy := failure.get("policy"):
        first, *all = to_diagnostics([policy["first"], *policy["diagnostics"]])
        message = f"{source}, line {first.line}, column {first.column}: {first.message}"
        return TollbarPolicyError(
            message, code=first.code, line=first.line, column=first.column, diagnostics=all
        )
    if failure["code"] == "auth":
        return TollbarAuthError(failure["message"], failure["status"])
    result = CheckResult(**failure["result"]) if "result" in failure else None
    return TollbarError(failure["message"], result, code=failure["code"])


_ABOUT_ACTIONS = {
    "approval_required": (TollbarApprovalRequired, "Action requires approval"),
    "approval_timeout": (TollbarApprovalTimeout, "Approval timed out"),
    "approval_expired": (TollbarApprovalExpired, "The approval has expired"),
}


def action_error(result: CheckResult, code: str = "denied") -> TollbarError:
    """Why an action must not run. `code` is the `error` of docs/abi.md."""
    denial = TollbarApprovalDenied if result.cause == "rejected" else TollbarDenied
    kind, opening = _ABOUT_ACTIONS.get(code, (denial, "Action denied by Tollbar"))
    url = result.approval_url if kind is TollbarApprovalRequired else ""
    return kind(f"{opening}: {result.reason}{url and f' Approve at: {url}'}", result)
