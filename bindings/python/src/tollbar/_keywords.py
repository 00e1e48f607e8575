"""The keyword arguments that several methods share."""

import os
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, TypedDict

from ._results import Answer, Approval

StrPath = str | os.PathLike[str]
ApprovalHandler = Callable[[Approval], bool | Answer | None | Awaitable[bool | Answer | None]]
AuditSink = Callable[[dict[str, Any], str], object]


class Context(TypedDict, total=False):
    """Who acts, where, and at what cost. Never take these from what a model wrote."""

    cwd: StrPath | None
    agent_id: str | None
    session_id: str | None
    parent_session_id: str | None
    est_cost: float | None
    approval_id: str | None
    call_id: str | None
    meta: Mapping[str, str] | None
    context: Mapping[str, Any] | None


class Request(Context, total=False):
    action: str | None
    command: str | None
    path: StrPath | None
    domain: str | None
    url: str | None
    tool: str | None
    args: object


class Review(TypedDict, total=False):
    """What a yes may have besides a name and a comment. See `Answer`."""

    groups: Sequence[str]
    args: Mapping[str, Any] | None
    revision: int | None


class Target(TypedDict, total=False):
    """Exactly one of `all`, `agent_id` and `session_id`."""

    all: bool
    agent_id: str
    session_id: str
    by: str
    reason: str


class Options(TypedDict, total=False):
    session_id: str
    context: Mapping[str, Any] | None
    root: StrPath
    home: StrPath
    follow_symlinks: bool


class LocalOptions(Options, total=False):
    on_approval: ApprovalHandler | None
    audit: AuditSink | None
    session_ttl_ms: int
    max_ledger_bytes: int
    approval_ttl_ms: int
    approval_validity_ms: int
    max_pending: int
    clock: Callable[[], float]


class GuardOptions(LocalOptions, total=False):
    own_ledger: bool
    wait_for_host: bool
    refresh_ms: int
    max_queue: int
