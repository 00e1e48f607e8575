"""HTTP to one tenant of one host."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from time import monotonic
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import quote, urlsplit

from ._errors import TollbarAuthError, TollbarError
from ._json import to_json
from ._tracing import trace_headers
from ._wait import Wait

if TYPE_CHECKING:
    from urllib.request import OpenerDirector

USUAL_URL = "http://localhost:8080"
# Below the idle limit of the usual proxies.
_HOLD_SECONDS = 25
_USUAL_APPROVAL_SECONDS = 3600
_CODES = {400: "invalid_argument", 404: "unknown_id", 409: "conflict"}
_Headers = Sequence[tuple[str, str]]
_JSON = [("content-type", "application/json")]


class Reply(NamedTuple):
    """The status is 0 if none came. The body then says why."""

    status: int
    body: str

    @property
    def json(self) -> dict[str, Any]:
        with suppress(ValueError, RecursionError):
            if isinstance(fields := json.loads(self.body), dict):
                return fields
        return {}

    def error(self) -> TollbarError:
        said = str(self.json.get("error") or self.body[:200])
        if self.status in (401, 403):
            return TollbarAuthError(f"The host refused the key: {said}", self.status)
        if self.status == 0:
            return TollbarError(f"Tollbar unreachable: {said}", code="host_unreachable")
        code = _CODES.get(self.status, "host_failure")
        return TollbarError(f"the host answered {self.status}: {said}", code=code)

    def accepted(self) -> dict[str, Any]:
        if self.status != 200:
            raise self.error()
        return self.json


class Wire(NamedTuple):
    base_url: str
    tenant_id: str
    api_key: str
    timeout: float

    @classmethod
    def to(cls, base_url: str, tenant_id: str | None, api_key: str, timeout: float) -> Wire:
        """What is not given comes from the environment."""
        base_url = (base_url or setting("URL") or USUAL_URL).strip().rstrip("/")
        url = urlsplit(base_url)
        if url.scheme not in ("http", "https") or not url.hostname or url.username or url.query:
            raise ValueError(
                "a host's URL is like http://127.0.0.1:8080; a policy file is given as `policy=`"
            )
        api_key = (api_key or setting("API_KEY")).strip()
        if not re.fullmatch("[!-~]*", api_key):
            raise ValueError("`api_key` must be ASCII with no spaces")
        if not 0 < timeout < 2**30:
            raise ValueError("`timeout` must be a number of seconds above 0")
        return cls(base_url.removesuffix("/v1"), tenant_of(tenant_id), api_key, timeout)

    def __repr__(self) -> str:
        return f"Wire({self.base_url!r})"

    def send(
        self, path: str, body: str | None = None, headers: _Headers = _JSON, held: float = 0
    ) -> Reply:
        """A POST if there is a body. `held` is how long the host may hold back its answer."""
        from http.client import HTTPException
        from urllib.request import Request

        tenant = "" if self.tenant_id in ("", "local") else f"/t/{segment(self.tenant_id)}"
        key = {"authorization": f"Bearer {self.api_key}"} if self.api_key else {}
        # A host whose store hangs then denies in time, and is not taken for one that is down.
        limit = {"x-tollbar-timeout-ms": str(round(self.timeout * 1000))}
        content = None if body is None else body.encode()
        fields = dict(headers) | key | limit | trace_headers()
        try:
            request = Request(f"{self.base_url}/v1{tenant}{path}", content, fields)
            with _opener().open(request, timeout=self.timeout + held) as response:
                return Reply(response.status, response.read().decode(errors="replace"))
        except (OSError, HTTPException) as error:
            return Reply(0, str(getattr(error, "reason", error)))

    def post(self, path: str, fields: dict[str, Any], held: float = 0) -> Reply:
        given = {name: value for name, value in fields.items() if value not in (None, "")}
        return self.send(path, to_json(given), held=held)

    def poll(self, path: str, wait: Wait) -> dict[str, Any]:
        """Gives the first status that is not `pending`, or else the last one within the wait.

        It waits through a restart of the host.
        """
        status: dict[str, Any] = {}
        held, heard_at = 0.0, monotonic()
        while True:
            wait.stop_if_abandoned()
            started = monotonic()
            reply = self.send(f"{path}?wait={held:.3f}" if held else path, held=held)
            if reply.status in (401, 403):
                raise reply.error()
            if reply.status == 200 and isinstance(reply.json.get("status"), str):
                status, heard_at = reply.json, monotonic()
                if status["status"] != "pending":
                    return status
            elif wait.timeout is None and monotonic() - heard_at > _USUAL_APPROVAL_SECONDS:
                raise reply.error()
            if wait.left == 0:
                return status
            # Vanzik's server and users' stubs know no `wait`, and say nothing of these.
            can_hold = reply.status == 200 and ("approval" in status or "invocation" in status)
            if held or not can_hold:
                wait.sleep(max(started + wait.poll_interval - monotonic(), 0))
            held = min(wait.left, _HOLD_SECONDS) if can_hold else 0


def setting(name: str) -> str:
    return os.environ.get(f"TOLLBAR_{name}", "").strip()


def tenant_of(given: str | None) -> str:
    tenant = setting("TENANT_ID") if given is None else given
    if tenant in (".", ".."):
        raise ValueError("`tenant_id` must be a tenant's name")
    return tenant


def segment(name: str) -> str:
    return quote(name, safe="")


@cache
def _opener() -> OpenerDirector:
    """It follows no redirect, which would take the key elsewhere, and raises for no status."""
    from urllib.request import HTTPHandler, HTTPSHandler, OpenerDirector, ProxyHandler

    opener = OpenerDirector()
    for handler in (ProxyHandler(), HTTPHandler(), HTTPSHandler()):
        opener.add_handler(handler)
    return opener
