"""The runs protocol of docs/http.md, in which the host runs registered tools."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from typing import Any

from ._errors import TollbarError, TollbarExecutionError, action_error
from ._results import CheckResult, cause_in, result_of
from ._sessions import Session, current_session
from ._threads import off_loop
from ._wait import Wait
from ._wire import Wire, segment

# The host ends a connector's call long before this.
_MAX_CALL_SECONDS = 3600

current_run: ContextVar[Run | None] = ContextVar("tollbar_run", default=None)


class AsyncClient:
    """Calls the tools that are registered with a host. It never blocks the event loop."""

    def __init__(
        self,
        *,
        api_key: str = "",
        agent_id: str = "",
        base_url: str = "",
        tenant_id: str | None = None,
        timeout: float = 5,
    ) -> None:
        self.agent_id = agent_id
        self._wire = Wire.to(base_url, tenant_id, api_key, timeout)

    @asynccontextmanager
    async def run(self, *, parent_session_id: str = "") -> AsyncIterator[Run]:
        """Opens a run, which is a session: a child of the current one, and home to checks in it."""
        around = current_session()
        parent = parent_session_id or (around.id if around else "")
        start = {"agent_id": self.agent_id, "parent_session_id": parent}
        started = (await off_loop(self._wire.post, "/runs/start", start)).accepted()
        run = Run(started["id"], self._wire)
        session = Session(run.id, parent)
        session.context = around.context if around else {}
        token = current_run.set(run)
        try:
            with session:
                yield run
        finally:
            current_run.reset(token)
            # A failure here must not hide the result of calls that have run.
            await off_loop(self._wire.post, f"/runs/{segment(run.id)}/complete", {})

    async def approval(self, approval_id: str) -> dict[str, Any]:
        """Its `status`, and as `invocation` what became of its call."""
        return (await off_loop(self._wire.send, f"/approvals/{segment(approval_id)}")).accepted()


class Run:
    """One invocation of an agent."""

    def __init__(self, id: str, wire: Wire) -> None:
        self.id = id
        self._wire = wire

    async def invoke(
        self,
        tool_id: str,
        payload: object = None,
        *,
        poll_interval: float = 2.0,
        timeout: float | None = 300.0,
        est_cost: float | None = None,
        idempotency_key: str = "",
    ) -> Any:
        """Has the host run a tool, once a person has approved if need be, and gives its result.

        For a tool with no connector it gives None: the call is allowed, and yours to run.
        """
        call = {"payload": payload, "est_cost": est_cost, "idempotency_key": idempotency_key}
        return (await off_loop(self._invoke, tool_id, call, timeout, poll_interval)).get("result")

    def _invoke(
        self, tool_id: str, call: dict[str, Any], timeout: float | None, poll_interval: float
    ) -> dict[str, Any]:
        """Gives the invocation, which is empty if the tool has no connector."""
        wait, call = Wait(timeout, poll_interval), {"tool_id": tool_id, **call}
        while True:
            wait.stop_if_abandoned()
            reply = self._wire.post(f"/runs/{segment(self.id)}/invoke", call, _MAX_CALL_SECONDS)
            ruled = reply.json if "invocation" in reply.json else reply.accepted()
            result = _result_of(ruled)
            if result.allowed:
                return _completed(ruled.get("invocation", {}), result)
            if not result.needs_approval:
                raise action_error(result)
            status = self._wire.poll(f"/approvals/{segment(result.approval_id)}", wait)
            if status.get("status") == "expired":
                raise action_error(result, "approval_expired")
            if status.get("status") == "denied":
                reason = status.get("reason", "Denied by a person")
                raise action_error(result_of("rejected", reason, result.approval_id))
            if status.get("status") != "approved":
                raise action_error(
                    result, "approval_required" if timeout == 0 else "approval_timeout"
                )
            if status["invocation"]["status"] != "client":
                return _completed(status["invocation"], result)
            call["approval_id"] = result.approval_id


def _result_of(ruled: dict[str, Any]) -> CheckResult:
    if ruled.get("decision") not in ("allow", "deny", "require_approval"):
        raise TollbarError("the host's answer is no decision", code="host_failure")
    texts = ("reason", "matched_rule", "approval_id", "approval_url", "id")
    fields = {name: ruled.get(name, "") for name in texts}
    return CheckResult(ruled["decision"].upper(), **fields, cause=cause_in(ruled))


def _completed(invocation: dict[str, Any], result: CheckResult) -> dict[str, Any]:
    status = invocation.get("status", "completed")
    if status == "completed":
        return invocation
    if status == "not_run":
        raise action_error(CheckResult("DENY", invocation["error"] or "", "", result.approval_id))
    what = "failed" if status == "failed" else "may or may not have run"
    error = TollbarExecutionError(f"The call {what}: {invocation['error']}", result)
    error.status = status
    raise error
