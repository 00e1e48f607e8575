import asyncio
import os
import shutil

import pytest
from browser_use import Agent, Browser, Tools
from browser_use.llm.views import ChatInvokeCompletion
from desk import Desk, both_roles, role_of
from hosts import endpoint
from shop import Shop
from tollbar import BrowserUseAdapter

POLICY = """tollbar: 1
rules:
  - scope: browser
    deny: [{ domain: localhost, message: not that site }]
    require_approval: [{ domain: 127.0.0.1, when: { url: { glob: "*/ask-*" } } }]
    allow: [{ domain: 127.0.0.1 }]
  - scope: data
    deny: [{ pattern: "*4111*", message: no cards }]
    allow: [{ action: form_input }]
"""
PAGE = """<link rel="icon" href="data:,"><p>A form</p>
<input autofocus oninput="navigator.sendBeacon('/typed/' + this.value)">"""


class Scripted:
    model = name = model_name = provider = "scripted"
    _verified_api_keys = True

    def __init__(self, actions):
        self.actions, self.told = [*actions, {"done": {"text": "done", "success": True}}], ""

    async def ainvoke(self, messages, output_format=None, **_):
        self.told += "".join(message.text for message in messages[1:])
        notes = {"evaluation_previous_goal": "", "memory": "", "next_goal": ""}
        output = output_format.model_validate({**notes, "action": [self.actions.pop(0)]})
        return ChatInvokeCompletion(completion=output, usage=None)


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("BROWSER_USE_CONFIG_DIR", str(tmp_path))


def test_navigation_and_input_in_a_real_browser():
    shop = Shop(POLICY, on_approval=lambda approval: approval.request["url"].endswith("yes"))
    visited = []

    async def main(model):
        browser = Browser(
            executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"),
            headless=True,
            chromium_sandbox=os.geteuid() != 0,
            enable_default_extensions=False,
            args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"],
        )
        agent = Agent(
            task="go",
            llm=model,
            browser=browser,
            tools=BrowserUseAdapter(shop.guard).wrap(Tools()),
            sensitive_data={"site": "localhost"},
            use_vision=False,
            use_judge=False,
            max_failures=20,
        )
        await agent.run(max_steps=20)

    def serve(method, path, body):
        visited.append(path)
        return 200, PAGE, {"Content-Type": "text/html"}

    with endpoint(serve) as url:
        targets = [
            url.replace("127.0.0.1", "localhost") + "/denied",
            url.replace("127.0.0.1", "<secret>site</secret>") + "/hidden",
            *(f"{url}/{path}" for path in ("ask-no", "ask-yes", "allowed")),
        ]
        actions = [{"navigate": {"url": target}} for target in targets]
        actions += [{"send_keys": {"keys": keys}} for keys in ("4111", "7")]
        model = Scripted([*actions, {"evaluate": {"code": "fetch('/script')"}}])
        asyncio.run(main(model))
    assert visited == ["/ask-yes", "/allowed", "/typed/7"]
    for reason in ("not that site", "secrets", "Denied by", "no cards"):
        assert reason in model.told
    asked = ["REQUIRE_APPROVAL", "resolution"]
    assert shop.trail == ["DENY", *asked, "DENY", *asked, "ALLOW", "ALLOW", "DENY", "ALLOW", "DENY"]


@both_roles
def test_an_action_has_the_context_and_a_changed_one_does_not_run(role):
    desk, tools = Desk(), Tools()
    tools.action("Pays.")(desk.pay)
    adapter, action = BrowserUseAdapter(desk.guard), tools.registry.create_action_model(["pay"])
    act = lambda amount: asyncio.run(adapter.wrap(tools).act(action(pay={"amount": amount}), None))
    with adapter.run(context=role_of(role)):
        act(5)
        assert ("changed" in act(600).error) == (role == "clerk")
    assert desk.paid == [5] * (role == "clerk")
