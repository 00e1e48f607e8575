"""Drives one of Vanzik's clients against a running host. Any failure raises."""

import importlib
import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.request import Request, urlopen

module, url, key, acme_key = sys.argv[1:]
sdk = importlib.import_module(module)
brand = {"vanzik": "Vanzik", "agentguard": "AgentGuard"}[module]
agent = sdk.Guard(url, agent_id="planner")
reviewer = sdk.Guard(url, api_key=key)


def get(path):
    with urlopen(Request(url + path, headers={"Authorization": f"Bearer {key}"})) as response:
        return json.load(response)


def raised(work, *args):
    try:
        work(*args)
    except PermissionError as error:
        return type(error).__name__.removeprefix(brand)
    return None


def checks():
    assert agent.check("shell", command="ls -l").matched_rule == "allow:shell:ls *"
    lenient = sdk.Guard(url, fail_mode="allow")
    assert lenient.check("shell", command="sudo id").matched_rule == "deny:shell:sudo *"
    assert lenient.check("shell", command="sudo id \ud800").denied
    assert [agent.check("mail", command="send").allowed for _ in range(3)] == [True, True, False]


def guarded_calls():
    ran = []
    waits = {"wait_for_approval": True, "approval_poll_interval": 0.05}
    run = sdk.guarded("shell", agent, **waits)(ran.append)
    for answer, outcome in [(reviewer.approve, None), (reviewer.deny, "Denied")]:
        with ThreadPoolExecutor() as pool:
            call = pool.submit(raised, run, "git push")
            while not (pending := get("/api/pending")):
                assert not call.done()
                time.sleep(0.02)
            assert not agent.approve(pending[0]["id"])
            assert answer(pending[0]["id"])
            assert call.result() == outcome
    assert ran == ["git push"]
    assert raised(sdk.guarded("shell", agent)(ran.append), "git push") == "ApprovalRequired"
    hasty = sdk.guarded("shell", agent, approval_timeout=0.2, **waits)(ran.append)
    assert raised(hasty, "git push") == "ApprovalTimeout"
    stranger = sdk.Guard(url, api_key="wrong")
    assert raised(stranger.wait_for_approval, get("/api/pending")[0]["id"]) == "AuthError"


def tenants():
    acme = sdk.Guard(url, tenant_id="acme", api_key=acme_key)
    assert acme.check("shell", command="ls").matched_rule == "deny:shell:ls *"
    asked = acme.check("shell", command="git push").approval_id
    assert not reviewer.approve(asked)
    assert acme.approve(asked) and not acme.deny(asked)
    assert acme.wait_for_approval(asked).allowed
    assert acme.check("shell", command="git push", approval_id=asked).allowed
    assert sdk.Guard(url, tenant_id="nope").check("shell", command="ls").denied


def sessions():
    spent = [agent.check("cost", est_cost=6, session_id=it).allowed for it in ["a", "a", "b"]]
    assert spent == [True, False, True]
    child = sdk.Guard(url, agent_id="researcher", parent_session_id="a")
    child.check("shell", command="ls", session_id="a/researcher")
    assert [it["session_id"] for it in get("/v1/sessions/a")["children"]] == ["a/researcher"]


checks()
guarded_calls()
tenants()
sessions()
