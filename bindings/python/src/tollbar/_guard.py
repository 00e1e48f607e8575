"""`Guard`, with a ledger in this process or on a host."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from . import _frame, _options, _tracing
from ._calls import Describe, drive, running_calls
from ._engine import MAX_POLICY_BYTES, Engine, Op, PolicyInfo
from ._engine_handle import spare
from ._errors import TollbarAuthError, TollbarError
from ._hosted import Link, link_to
from ._keywords import (
    ApprovalHandler,
    Context,
    GuardOptions,
    LocalOptions,
    Request,
    Review,
    StrPath,
    Target,
)
from ._local import Ledger, ledger_of_file
from ._results import (
    Answer,
    Approval,
    CheckResult,
    Diagnostic,
    Explanation,
    Pause,
    guard_failure,
    known_fields,
    result_of,
    to_approval,
    to_diagnostics,
)
from ._sessions import Session, current_session, ids_within
from ._threads import off_loop
from ._trail import Trail
from ._wait import Wait
from ._wire import Wire, setting, tenant_of

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack


class Guard:
    """Decides whether an action is allowed, denied or needs approval. It is thread-safe.

    No `…_async` method blocks the event loop, and their waits can be cancelled.
    """

    _handle: Ledger | Link
    base_url = api_key = tenant_id = ""
    timeout: float = 5
    fail_mode = "deny"

    def __init__(
        self,
        base_url: str = "",
        agent_id: str = "",
        timeout: float = 5,
        api_key: str = "",
        fail_mode: str = "deny",
        tenant_id: str | None = None,
        parent_session_id: str | None = None,
        *,
        policy: StrPath | None = None,
        **options: Unpack[GuardOptions],
    ) -> None:
        """Follows the file `policy`, or else the host at `base_url`. It makes no network call."""
        if fail_mode not in ("deny", "allow"):
            raise ValueError(f"`fail_mode` must be 'deny' or 'allow', not {fail_mode!r}")
        if policy and base_url:
            raise ValueError("give `policy` or `base_url`, not both")
        if policy is None and not base_url and not setting("URL"):
            policy = setting("POLICY") or None
        ids = {"agent_id": agent_id, "parent_session_id": parent_session_id}
        given, own = _options.checked({**options, **ids}, is_hosted=policy is None)
        self.timeout, self.fail_mode, self.tenant_id = timeout, fail_mode, tenant_of(tenant_id)
        usual = _options.usual_folders()
        if policy is None:
            wire = Wire.to(base_url, tenant_id, api_key, timeout)
            self.base_url, self.api_key = wire.base_url, wire.api_key
            client = {name: given.get(name) for name in ("refresh_ms", "max_queue")}
            client |= {"fails_open": fail_mode == "allow"}
            client |= {"always_asks": given.get("wait_for_host", False)}
            self._handle = link_to(wire, usual | own, client)
        else:
            tenant = None if given.get("own_ledger") else self.tenant_id
            self._handle = ledger_of_file(self, policy, tenant, own, usual)
        self._adopt(given, usual["root"])

    @classmethod
    def load(cls, text: str, *, agent_id: str = "", **options: Unpack[LocalOptions]) -> Self:
        """A guard with a ledger of its own, from a policy's YAML or JSON text."""
        given, own = _options.checked({**options, "agent_id": agent_id}, is_hosted=False)
        guard, usual = cls.__new__(cls), _options.usual_folders()
        guard._handle = Ledger(usual | own)
        guard.reload(text)
        guard._adopt(given, usual["root"])
        return guard

    @staticmethod
    def validate(
        text: str, *, root: StrPath | None = None, home: StrPath | None = None
    ) -> list[Diagnostic]:
        """Every error and warning in a policy's text, with the rules that can never decide."""
        _, own = _options.checked({"root": root, "home": home}, is_hosted=False)
        with Ledger(_options.usual_folders() | own) as engine:
            return to_diagnostics(engine.command(Op.VALIDATE, text[: MAX_POLICY_BYTES + 4]))

    def _adopt(self, given: dict[str, Any], working_folder: str) -> None:
        self._ids: dict[str, str] = {
            name: given.get(name, "") for name in ("agent_id", "session_id", "parent_session_id")
        }
        # The ledger's root is where its first guard was made, and the process may have moved since.
        has_moved = "root" not in given and self._handle.options["root"] != working_folder
        self._folder = _frame.write({"cwd": working_folder if has_moved else ""})
        self._context: dict[str, Any] = dict(given.get("context", {}))
        self._set_ids()
        self._follows_links: bool = given.get("follow_symlinks", False)
        self._on_approval: ApprovalHandler | None = given.get("on_approval")
        self._trail = Trail(given["audit"]) if "audit" in given else None
        if isinstance(self._handle, Ledger) and (self._trail or self._follows_links):
            self._handle.may_block = True

    def _set_ids(self, **ids: str) -> None:
        self._ids = self._ids | ids
        self._defaults = _frame.write(self._ids, self._folder) + _frame.context(self._context)

    @property
    def agent_id(self) -> str:
        return self._ids["agent_id"]

    @agent_id.setter
    def agent_id(self, agent_id: str) -> None:
        self._set_ids(agent_id=agent_id)

    @property
    def session_id(self) -> str:
        return self._ids["session_id"]

    @property
    def parent_session_id(self) -> str:
        return self._ids["parent_session_id"]

    @property
    def current_call(self) -> CheckResult | None:
        """Within a tool that an adapter runs, the result that let it. Its `id` is for `settle`."""
        return running_calls.get({}).get(self._handle)

    @property
    def policy_name(self) -> str:
        return self._policy().name

    @property
    def warnings(self) -> list[Diagnostic]:
        """What loaded, but may not mean what it seems to, such as a misspelt key."""
        return list(self._policy().warnings)

    def reload(self, text: str) -> None:
        """Replaces the policy and keeps the ledger. If it raises, the old policy stays in force."""
        if not isinstance(text, str) or text.endswith((".yaml", ".yml")) and ":" not in text[2:]:
            raise ValueError("this takes a policy's text; a file is given as `Guard(policy=path)`")
        self._ledger("reload").load(text)

    def run(
        self,
        *,
        session_id: str = "",
        parent_session_id: str = "",
        agent_id: str = "",
        context: Mapping[str, Any] | None = None,
    ) -> Session:
        """A session for `with` or `async with`, which is a child of the current one."""
        around = current_session()
        above = around._path if around else [{"session_id": self.session_id}]
        [own] = Session(session_id, parent_session_id, agent_id)._path
        inherited = {**(around.context if around else {}), **(context or {})}
        with spare as engine:
            ids = engine.command(Op.SESSION, [*above, {**own, "context": inherited}])
        path = [*above, own]
        session = Session(
            ids["session_id"], ids.get("parent_session_id", ""), ids.get("agent_id", "")
        )
        session.context = ids.get("context", {})
        session._opener, session._path = self, path
        return session

    def check(self, scope: str = "", **request: Unpack[Request]) -> CheckResult:
        """Decides with rate limits and budgets too, and books the call. Use it just before acting."""
        try:
            return self._check({**request, "scope": scope})
        except TollbarAuthError as error:
            return result_of("host_auth", str(error))

    async def check_async(self, scope: str = "", **request: Unpack[Request]) -> CheckResult:
        if isinstance(self._handle, Ledger) and not self._handle.may_block:
            return self.check(scope, **request)
        return await off_loop(self.check, scope, **request)

    def evaluate(self, scope: str = "", **request: Unpack[Request]) -> CheckResult:
        """Decides by the rules, with no side effect. It ignores rate limits and session budgets."""
        return self._evaluate(self._frame({**request, "scope": scope}))

    def explain(self, scope: str = "", **request: Unpack[Request]) -> Explanation:
        """As `evaluate`, with each part of the request and the rule that decided it."""
        frame = self._frame({**request, "scope": scope})
        try:
            with self._awake() as engine:
                return engine.explain(self._placed(engine, frame))
        except Exception as error:
            return Explanation(**vars(guard_failure(error)))

    def check_tool(self, name: str, args: object = None, **context: Unpack[Context]) -> CheckResult:
        """As `check`, for a tool call: its name, and the commands, files and URLs in `args`."""
        return self.check(tool=name, args=args, **context)

    async def check_tool_async(
        self, name: str, args: object = None, **context: Unpack[Context]
    ) -> CheckResult:
        return await self.check_async(tool=name, args=args, **context)

    def evaluate_tool(
        self, name: str, args: object = None, **context: Unpack[Context]
    ) -> CheckResult:
        return self.evaluate(tool=name, args=args, **context)

    def may_allow(self, name: str, **context: Unpack[Context]) -> bool:
        """False if no arguments could get a call of this tool allowed or asked about."""
        frame = self._frame({**context, "tool": name})
        with self._awake() as engine:
            return bool(engine.ask(Op.MAY_ALLOW, frame))

    def authorize(
        self,
        scope: str = "",
        *,
        timeout: float | None = None,
        takes_args: bool = False,
        **request: Unpack[Request],
    ) -> CheckResult:
        """Checks, waits for a person if need be, and uses the approval. Raises unless allowed.

        With `takes_args`, you must run the result's `args` in place of your own, unless it is None.
        """
        return self._authorize(
            lambda: {**request, "scope": scope}, Wait(timeout), takes_args=takes_args
        )

    async def authorize_async(
        self,
        scope: str = "",
        *,
        timeout: float | None = None,
        takes_args: bool = False,
        **request: Unpack[Request],
    ) -> CheckResult:
        return await off_loop(
            self.authorize, scope, timeout=timeout, takes_args=takes_args, **request
        )

    def approve(
        self, approval_id: str, *, by: str = "", comment: str = "", **review: Unpack[Review]
    ) -> bool:
        """Lets the action run once, if enough people have. Says whether the answer was taken."""
        return self._answer(approval_id, Answer(True, by, comment, **review))

    def deny(self, approval_id: str, *, by: str = "", comment: str = "") -> bool:
        """Refuses the action of this approval. Says whether the answer was taken."""
        return self._answer(approval_id, Answer(False, by, comment))

    async def approve_async(
        self, approval_id: str, *, by: str = "", comment: str = "", **review: Unpack[Review]
    ) -> bool:
        return await off_loop(self.approve, approval_id, by=by, comment=comment, **review)

    async def deny_async(self, approval_id: str, *, by: str = "", comment: str = "") -> bool:
        return await off_loop(self.deny, approval_id, by=by, comment=comment)

    def wait_for_approval(
        self, approval_id: str, timeout: float | None = 300, poll_interval: float = 2
    ) -> CheckResult:
        """Gives a person's answer, or a denial. Only a check with the id uses the approval."""
        wait = Wait(timeout, poll_interval)
        result = drive(self, "wait", dict, wait, approval_id, approval_id=approval_id).result
        if result.needs_approval:
            return result_of("timeout", "Approval timed out", approval_id)
        return result

    async def wait_for_approval_async(
        self, approval_id: str, timeout: float | None = 300, poll_interval: float = 2
    ) -> CheckResult:
        return await off_loop(self.wait_for_approval, approval_id, timeout, poll_interval)

    def pending(self) -> list[Approval]:
        """The approvals that wait for an answer, oldest first."""
        with self._ledger("pending") as engine:
            return [to_approval(wire) for wire in engine.command(Op.PENDING)]

    def settle(self, id: str, cost: float, *, failed: bool = False) -> None:
        """Corrects the estimate of the call that a check gave `id` to its real cost in dollars.

        A call that has `failed` had no effect, so its quotas get back what it took.
        """
        known = float(cost) if math.isfinite(float(cost)) else None
        self._book(Op.SETTLE, {"id": id, "cost": known, "failed": failed})

    async def settle_async(self, id: str, cost: float, *, failed: bool = False) -> None:
        await off_loop(self.settle, id, cost, failed=failed)

    def pause(self, **target: Unpack[Target]) -> list[Pause]:
        """Denies each check of an agent, a session or all, until `resume`. Gives what is paused."""
        return self._pauses(Op.PAUSE, target)

    def resume(self, **target: Unpack[Target]) -> list[Pause]:
        """Lifts one pause. Gives what is still paused."""
        return self._pauses(Op.RESUME, target)

    def pauses(self) -> list[Pause]:
        return self._pauses(Op.PAUSES, "")

    async def pause_async(self, **target: Unpack[Target]) -> list[Pause]:
        return await off_loop(self.pause, **target)

    async def resume_async(self, **target: Unpack[Target]) -> list[Pause]:
        return await off_loop(self.resume, **target)

    async def pauses_async(self) -> list[Pause]:
        return await off_loop(self.pauses)

    def snapshot(self) -> str:
        """The ledger as text, to store and later `restore`."""
        with self._ledger("snapshot") as engine:
            return str(engine.command(Op.SNAPSHOT))

    def restore(self, snapshot: str) -> None:
        """Takes in a snapshot. Where the guard has a count too, the higher one stands."""
        self._ledger("restore").book(Op.RESTORE, snapshot, None)

    def flush(self) -> None:
        """Returns once the host has the records of all decisions so far. Raises if it cannot."""
        if isinstance(self._handle, Link):
            self._handle.flush()

    async def flush_async(self) -> None:
        await off_loop(self.flush)

    def _authorize(self, describe: Describe, wait: Wait, **options: Any) -> CheckResult:
        if first := self._check(describe()):
            return first
        options["result"] = vars(first)
        return drive(self, "authorize", describe, wait, first.approval_id, **options).or_raise()

    def _answer(self, approval_id: str, answer: Answer) -> bool:
        try:
            self._resolve(approval_id, answer._asdict())
        except TollbarError:
            return False
        return True

    def _resolve(self, approval_id: str, resolution: object) -> None:
        self._book(Op.RESOLVE, {"id": approval_id, "resolution": resolution})
        for wake, awaited in self._handle.waits.copy().items():
            if awaited in ("", approval_id):
                wake.set()

    def _pauses(self, operation: int, order: object) -> list[Pause]:
        standing = self._book(operation, order)["pauses"]
        return [Pause(**known_fields(Pause._fields, it)) for it in standing]

    def _book(self, operation: int, order: object) -> Any:
        if isinstance(self._handle, Link):
            return self._handle.request(operation, order)
        return self._handle.book(operation, order, self._trail)

    def _frame(self, request: Mapping[str, Any], ids: Mapping[str, str] = {}) -> bytes:
        """`ids` are the engine's for a tool call, which keeps them in whatever session it is."""
        session, defaults = current_session(), self._defaults
        if session or "call_id" in ids:
            defaults = self._folder + _frame.context(
                self._context | (session.context if session else {})
            )
        if session and "call_id" not in ids:
            defaults += _frame.session(ids_within(session, self))
        return _frame.write({**request, **ids} if ids else request, defaults)

    def _evaluate(self, frame: bytes) -> CheckResult:
        try:
            with self._awake() as engine:
                return engine.evaluate(self._placed(engine, frame))
        except Exception as error:
            return guard_failure(error)

    def _check(self, request: Mapping[str, Any], ids: Mapping[str, str] = {}) -> CheckResult:
        """It raises only if the host refuses the key."""
        if _tracing.tracer is None:
            return self._decide(self._frame(request, ids))
        return self._check_traced(request, ids)

    def _check_traced(self, request: Mapping[str, Any], ids: Mapping[str, str]) -> CheckResult:
        frame, session = self._frame(request, ids), current_session()
        usual = ids_within(session, self) if session else self._ids
        return _tracing.traced({**request, **ids}, usual, lambda: self._decide(frame))

    def _decide(self, frame: bytes) -> CheckResult:
        handle = self._handle
        try:
            if isinstance(handle, Link):
                return handle.check(frame, self._follows_links)
            with handle as engine:
                return engine.check(self._placed(engine, frame), self._trail)
        except TollbarAuthError:
            raise
        except Exception as error:
            return guard_failure(error)

    def _placed(self, engine: Engine, frame: bytes) -> bytes:
        return engine.with_disk(frame) if self._follows_links else frame

    def _awake(self) -> Ledger | Link:
        if isinstance(self._handle, Link):
            self._handle.wake()
        return self._handle

    def _policy(self) -> PolicyInfo:
        with self._awake() as engine:
            return engine.policy

    def _ledger(self, method: str) -> Ledger:
        if isinstance(self._handle, Ledger):
            return self._handle
        raise TollbarError(f"`{method}` is for a guard with no host", code="invalid_argument")

    def _link(self) -> Link:
        assert isinstance(self._handle, Link)
        return self._handle
