"""`@guarded`."""

import asyncio
import inspect
import pickle
import threading

import pytest
from hosts import POLICY, eventually
from tollbar import (
    Guard,
    TollbarApprovalDenied,
    TollbarApprovalRequired,
    TollbarApprovalTimeout,
    TollbarDenied,
    guarded,
)


def plain(command):
    return [command]


async def awaited(command):
    return [command]


async def streamed(command):
    yield command


async def outcome(output):
    return await output if inspect.isawaitable(output) else [item async for item in output]


@pytest.mark.parametrize("function", [plain, awaited, streamed])
def test_each_kind_of_function(shop, function):
    def run(command, **options):
        output = guarded("shell", shop.guard, **options)(function)(command)
        return output if function is plain else asyncio.run(outcome(output))

    assert run("ls") == ["ls"]
    with pytest.raises(TollbarDenied) as denied:
        run("sudo id")
    assert denied.value.result.matched_rule == "deny:shell:sudo *"
    with pytest.raises(TollbarApprovalRequired) as required:
        run("git push")
    assert pickle.loads(pickle.dumps(required.value)).approval_id == shop.guard.pending()[0].id
    with pytest.raises(TollbarApprovalTimeout):
        run("git push", wait_for_approval=True, approval_timeout=0.05)
    shop.answer_soon("approve")
    assert run("git push", wait_for_approval=True) == ["git push"]
    shop.answer_soon("deny")
    with pytest.raises(TollbarApprovalDenied):
        run("git push", wait_for_approval=True)


def test_the_command_is_found_however_it_is_passed(shop):
    shell = guarded("shell", shop.guard, meta={"by": "test"})

    class Box:
        @shell
        def run(self, line="sudo id"): ...

    for call in [
        lambda: Box().run("sudo id"),
        lambda: Box().run(line=b"sudo id"),
        lambda: Box().run(["sudo", "id"]),
        lambda: Box().run(),
        lambda: shell(lambda host, cmd: None)("ls", "sudo id"),
        lambda: shell(lambda *words: None)("sudo", "id"),
        lambda: shell(lambda *args, **kwargs: None)("sudo id", check=True),
        lambda: shell(lambda *args, **kwargs: None)(command="sudo id"),
    ]:
        with pytest.raises(TollbarDenied):
            call()
        assert shop.records.pop()["request"]["command"] == "sudo id"


def test_other_scopes_judge_a_path_a_url_or_a_tool_call(shop):
    write = guarded("filesystem", shop.guard, action="write")(plain)
    fetch = guarded("network", shop.guard)(plain)
    pay = guarded("tool", shop.guard)(shop.pay)
    assert write("a") and fetch("https://example.com/a") and fetch("example.com") and pay(5)
    for function, argument in [
        (write, "/etc/hosts"),
        (write, ["a", "/etc/hosts"]),
        (fetch, "https://example.net/example.com"),
        (pay, 9999),
    ]:
        with pytest.raises(TollbarDenied):
            function(argument)
    assert shop.paid == [5]


def test_an_argument_that_changes_during_the_wait_is_not_covered(shop):
    words = ["git", "push"]

    def change_and_approve():
        [asked] = eventually(shop.guard.pending)
        words.append("--force")
        shop.guard.approve(asked.id)

    threading.Thread(target=change_and_approve).start()
    with pytest.raises(TollbarApprovalRequired):
        guarded("shell", shop.guard, wait_for_approval=True)(plain)(words)
    assert shop.guard.pending()[0].request["command"] == "git push --force"


def test_the_default_guard_comes_from_the_environment_and_a_handler_is_asked(site, monkeypatch):
    send = guarded("mail")(plain)
    monkeypatch.setenv("TOLLBAR_POLICY", str(site.policy))
    assert send("send") and send("send")
    with pytest.raises(TollbarDenied):
        send("send")
    assert guarded("shell", Guard.load(POLICY, on_approval=lambda _: True))(plain)("git push")


def test_no_default_or_spread_argument_hides_the_command(shop):
    for function, args in [
        (lambda script, cmd="ls": 1, ["sudo id"]),
        (lambda cmd, *args: 1, ["ls", "/etc"]),
        (lambda cwd, cmd: 1, ["ls", "sudo id"]),
    ]:
        with pytest.raises(TollbarDenied):
            guarded("shell", shop.guard)(function)(*args)
    assert guarded("shell", shop.guard)(lambda cmd, *args: 1)("ls", "-l")
