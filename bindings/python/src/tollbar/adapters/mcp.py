"""The MCP SDK: a server's own tools, or a client's calls. A tool is known as `server:tool`."""

import json
import os
from contextlib import nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from mcp import Client, ClientSession
from mcp.server import MCPServer, Server
from mcp.types import ElicitRequest, ElicitRequestFormParams, InputRequiredResult

from .._calls import Describe, Outcome
from .._json import to_json
from .._results import Answer
from ._adapter import Adapter
from ._checker import Checker, refusal, tool_call
from ._mcp_client import error_result, gated_call_tool

_FIRST_PROTOCOL_WITH_RETRIES = "2026-07-28"
_KEY = "tollbar"
_FORM = {
    "type": "object",
    "properties": {"approved": {"type": "boolean", "title": "Allow this once", "default": False}},
    "required": ["approved"],
}

_admitted: ContextVar[object] = ContextVar("tollbar_admitted", default=None)
"""The server whose middleware has just let a call through."""


class McpAdapter(Adapter):
    def _wrap(self, tool: Any, checker: Checker) -> Any:
        """In place. `name` is the server's."""
        if isinstance(tool, Client | ClientSession):
            if not checker.name:
                raise ValueError("give the server a name: the one that it claims cannot be trusted")
            call_tool = gated_call_tool(checker.of_server(), tool.call_tool)
            list_tools = partial(_listed, checker.of_server(), tool.list_tools)
            return self._marked(tool, call_tool=call_tool, list_tools=list_tools)
        if not isinstance(tool, MCPServer | Server):
            raise TypeError("this takes an MCP server, client or client session")
        middleware = _Middleware(checker.of_server(tool.name), tool)
        tool.middleware.append(middleware)
        if isinstance(tool, MCPServer):
            return self._marked(tool, call_tool=middleware.around(tool.call_tool))
        return self._marked(tool)


@dataclass(eq=False)
class _Middleware:
    checker: Checker
    server: Any

    async def __call__(self, ctx: Any, call_next: Any) -> Any:
        checker = self.checker.within(ctx)
        if ctx.method == "tools/list" and checker.hides:
            listed = await call_next(ctx)
            tools = [it for it in listed["tools"] if await checker.offers(it["name"])]
            # No cache may give this list to another user.
            private = {"cacheScope": "private"} if "cacheScope" in listed else {}
            return {**listed, "tools": tools, **private}
        if ctx.method != "tools/call":
            return await call_next(ctx)
        try:
            params = dict(ctx.params)
            # Ours is `tollbar ID`, followed by the tool's own if it is the tool that asks.
            mark, _, rest = str(params.get("requestState")).partition(" ")
            call_id, _, own = rest.partition(" ")
            is_ours = mark == _KEY
            call_id = call_id if is_ours else os.urandom(16).hex()
            describe = cache(partial(self._call, params["name"], params.get("arguments"), call_id))
            outcome = await self._decide(ctx, describe, is_ours)
            if outcome.must_pause and self._can_ask(ctx) and _can_retry(ctx):
                message = _asking(checker, describe, outcome)
                form = ElicitRequestFormParams(message=message, requested_schema=_FORM)
                asked: Any = {_KEY: ElicitRequest(params=form)}
                return InputRequiredResult(input_requests=asked, request_state=f"{_KEY} {call_id}")
        except Exception as error:
            outcome = refusal(error)
        if outcome.error:
            return error_result(outcome.text)
        params["arguments"] = outcome.args_or(params.get("arguments"))
        if is_ours:
            params["requestState"] = json.loads(own) if own else None
            responses = params.get("inputResponses") or {}
            params["inputResponses"] = {k: v for k, v in responses.items() if k != _KEY} or None
        token = _admitted.set(self)
        try:
            given = {name: value for name, value in params.items() if value is not None}
            with outcome.running():
                output = await call_next(replace(ctx, params=given))
        finally:
            _admitted.reset(token)
        if isinstance(output, dict) and output.get("resultType") == "input_required":
            await checker.decide_async(describe, "suspend")
            state = f"{_KEY} {call_id} {json.dumps(output.get('requestState'))}"
            return {**output, "requestState": state}
        return output

    def around(self, call_ungated: Any) -> Any:
        """For calls from the server's own code, which no middleware sees."""

        async def call_tool(name: str, arguments: Any, *args: Any, **kwargs: Any) -> Any:
            running: Any = nullcontext()
            if _admitted.get() is not self:
                describe, parse = (
                    partial(self._call, name, arguments, ""),
                    partial(self._parsed, name),
                )
                outcome = await self.checker.decide_async(describe, parse=parse)
                if outcome.error:
                    return error_result(outcome.text)
                arguments, running = outcome.args_or(arguments), outcome.running()
            token = _admitted.set(None)
            try:
                with running:
                    return await call_ungated(name, arguments, *args, **kwargs)
            finally:
                _admitted.reset(token)

        return call_tool

    async def _decide(self, ctx: Any, describe: Describe, resumed: bool) -> Outcome:
        responses = resumed and ctx.params.get("inputResponses") or {}
        answer = _read(responses[_KEY]) if _KEY in responses else None
        checker, asks = self.checker.within(ctx), self._can_ask(ctx)
        parse = partial(self._parsed, ctx.params["name"])
        decide = partial(checker.decide_async, describe, waits=not asks, parse=parse)
        outcome = await decide(resumed=resumed, answer=answer)
        if outcome.must_pause and asks and not _can_retry(ctx):
            asking = _asking(checker, describe, outcome)
            reply = await ctx.session.elicit_form(asking, _FORM, related_request_id=ctx.request_id)
            return await decide(answer=_read(reply.model_dump()))
        return outcome

    def _can_ask(self, ctx: Any) -> bool:
        """With a host, the answer is for its reviewers to give, and not for the client."""
        offer = getattr(ctx.session.client_capabilities, "elicitation", None)
        has_forms = offer is not None and (offer.form is not None or offer.url is None)
        is_reachable = bool(_can_retry(ctx) or ctx.session.can_send_request)
        is_local = not self.checker.guard.base_url
        return self.checker.pauses and is_local and has_forms and is_reachable

    def _call(self, name: str, arguments: Any, call_id: str) -> Any:
        return tool_call(name, self._parsed(name, arguments or {}), call_id)

    def _parsed(self, name: str, arguments: Any) -> object:
        tool = isinstance(self.server, MCPServer) and self.server._tool_manager.get_tool(name)
        return tool.fn_metadata.validate_arguments(arguments) if tool else arguments


async def _listed(checker: Checker, list_all: Any, *args: Any, **kwargs: Any) -> Any:
    listed = await list_all(*args, **kwargs)
    tools = [it for it in listed.tools if await checker.offers(it.name)]
    return listed.model_copy(update={"tools": tools})


def _asking(checker: Checker, describe: Describe, asked: Outcome) -> str:
    request = checker.request(describe)
    return f"{asked.result.reason}\n\n{request['tool']} {to_json(request['args'])}"


def _can_retry(ctx: Any) -> bool:
    return bool(ctx.protocol_version >= _FIRST_PROTOCOL_WITH_RETRIES)


def _read(reply: dict[str, Any]) -> Answer:
    is_yes = reply["action"] == "accept" and (reply.get("content") or {}).get("approved") is True
    return Answer(is_yes, "the MCP client's user")
