"""browser-use. The check is in `act`, where the limit on one action's time has not yet begun."""

from functools import partial
from typing import Any
from urllib.parse import quote_plus

from browser_use import ActionResult, Tools

from .._calls import Outcome
from .._threads import off_loop
from ._adapter import Adapter
from ._checker import Checker, refusal

# These do nothing to a page, and are the way out of one that is denied.
_UNJUDGED = frozenset({"done", "wait", "go_back", "switch", "close"})
_TYPED = {"input": "text", "select_dropdown": "text", "send_keys": "keys"}
_FILES = {"read_file": "read", "write_file": "write", "replace_file": "write"}
_ON_THE_PAGE = frozenset(
    [
        "click",
        "scroll",
        "find_text",
        "find_elements",
        "search_page",
        "extract",
        "screenshot",
        "save_as_pdf",
        "dropdown_options",
    ]
)
_SEARCH_ENGINES = {
    "duckduckgo": "https://duckduckgo.com/",
    "google": "https://www.google.com/search",
    "bing": "https://www.bing.com/search",
}


class BrowserUseAdapter(Adapter):
    _can_hide = False

    def _wrap(self, tool: Any, checker: Checker) -> Any:
        if not isinstance(tool, Tools) or checker.name:
            raise TypeError("this takes an agent's `Tools`, and no name")
        if not hasattr(tool, "act"):
            raise TypeError("the agent of browser-use 1 writes Python, which Tollbar cannot gate")
        # `copy.copy` would not get past its `__getattr__`.
        gated = object.__new__(type(tool))
        vars(gated).update(vars(tool))
        act_ungated = gated.act

        async def act(action: Any, browser_session: Any, *args: Any, **kwargs: Any) -> Any:
            try:
                around = dict(zip(_ACT_OPTIONS, args, strict=False), **kwargs)
                refused = await self._refusal(gated, checker, action, browser_session, around)
            except Exception as error:
                refused = refusal(error)
            if refused is not None:
                return ActionResult(error=checker.told(refused))
            return await act_ungated(action, browser_session, *args, **kwargs)

        return self._marked(gated, act=act)

    async def _refusal(
        self, tools: Any, checker: Checker, action: Any, browser: Any, around: dict[str, Any]
    ) -> Outcome | None:
        for name, given in action.model_dump(exclude_unset=True).items():
            if given is None or name in _UNJUDGED:
                continue
            page = await _page_of(browser)
            params = tools.registry.registry.actions[name].param_model(**given)
            describe = partial(_call, name, page, around.get("file_system"))
            secrets = around.get("sensitive_data")
            if secrets and name not in _TYPED:
                # The trail gets the placeholders, but the policy must pass what they stand for.
                real = tools.registry._replace_sensitive_data(params, secrets, page)
                evaluate = partial(self.guard.evaluate, **checker.request(partial(describe, real)))
                if real != params and not (await off_loop(evaluate)).allowed:
                    return refusal("With its secrets filled in, no rule allows it")
            outcome = await checker.decide_async(partial(describe, params))
            if outcome.error:
                return outcome
            if outcome.result.approval_id and await _page_of(browser) != page:
                return refusal("The page changed while a person was asked")
        return None


_ACT_OPTIONS = ("page_extraction_llm", "sensitive_data", "available_file_paths", "file_system")


async def _page_of(browser: Any) -> str:
    return str(await browser.get_current_page_url()) if browser else ""


def _call(name: str, page: str, files: Any, params: Any) -> dict[str, Any]:
    args = params.model_dump()
    request: dict[str, Any]
    if name == "navigate":
        request = {"scope": "browser", "url": args["url"]}
    elif name == "search":
        url = f"{_SEARCH_ENGINES[args['engine'].lower()]}?q={quote_plus(args['query'])}"
        request = {"scope": "browser", "url": url}
    elif name in _ON_THE_PAGE:
        request = {"scope": "browser", "action": name, "url": page}
    elif name in _TYPED:
        text = args[_TYPED[name]]
        request = {"scope": "data", "action": "form_input", "command": text, "url": page}
    elif name in _FILES or name == "upload_file":
        request = {"scope": "filesystem", "action": _FILES.get(name, "read")}
        request |= {"path": args.get("file_name") or args["path"], "cwd": files and files.get_dir()}
    else:
        request = {"tool": name}
    return {**request, "args": args}
