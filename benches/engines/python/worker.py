"""Runs one engine in Python, by the protocol of harness/worker.mjs."""

import json
import sys
from collections.abc import Callable
from time import perf_counter
from typing import Any

Decide = Callable[[dict[str, str]], str]


def tollbar_check(policy: str) -> Decide:
    from tollbar import Guard

    check = Guard(policy=policy).check
    return lambda request: check(**request).decision  # type: ignore[arg-type]


def bare_call(_policy: str) -> Decide:
    import wasmtime

    store = wasmtime.Store()
    module = wasmtime.Module(store.engine, '(module (func (export "nothing")))')
    nothing: Any = wasmtime.Instance(store, module, []).exports(store)["nothing"]
    return lambda _request: nothing(store) or "ALLOW"


def bare_import(_policy: str) -> Decide:
    import wasmtime  # noqa: F401

    return lambda _request: "ALLOW"


def cedar(policy: str) -> Decide:
    import cedarpy

    with open(policy) as file:
        groups = json.load(file)
    effects = {group: list(policies) for group, policies in groups.items()}
    sets = {name: cedarpy.PolicySet.from_str("".join(it.values())) for name, it in groups.items()}
    entities = cedarpy.Entities.from_json_str("[]")
    anyone = dict.fromkeys(("principal", "action", "resource"), 'A::""')

    def decide(request: dict[str, str]) -> str:
        group = request.get("action") or request["scope"]
        subject = request.get("command") or request.get("path") or request.get("domain")
        context = {"s": subject or request["url"].split("/", 3)[2]}
        answer = cedarpy.is_authorized({**anyone, "context": context}, sets[group], entities)
        if answer.allowed:
            return "ALLOW"
        # Cedar has two outcomes; the ids of the policies that forbade give the third.
        reasons = answer.diagnostics.reasons
        return effects[group][int(reasons[0][6:])].upper() if len(reasons) == 1 else "DENY"

    return decide


def vanzik_client(url: str) -> Decide:
    from vanzik import Guard

    check = Guard(url, api_key="k").check
    return lambda request: str(check(**request).decision)


def micros_per_decision(decide: Decide, requests: list[dict[str, str]], millis: float) -> float:
    start, count = perf_counter(), 0
    while (elapsed := perf_counter() - start) * 1000 < millis:
        for request in requests:
            decide(request)
        count += len(requests)
    return elapsed * 1e6 / count


def main(load: Callable[[str], Decide]) -> None:
    for line in sys.stdin:
        message = json.loads(line)
        answer: dict[str, object]
        if "load" in message:
            requests, start = message["requests"], perf_counter()
            decide = load(message["load"])
            first = decide(requests[0])
            cold = (perf_counter() - start) * 1000
            answer = {"coldMs": cold, "decisions": [first, *map(decide, requests[1:])]}
        else:
            answer = {"microsPerDecision": micros_per_decision(decide, requests, message["timeMs"])}
        print(json.dumps(answer), flush=True)


main(globals()[sys.argv[1]])
