"""Decides in process whether an AI agent's action is allowed, denied or needs approval."""

from importlib import import_module
from typing import TYPE_CHECKING

from ._errors import (
    PolicyWarning,
    ProviderToolWarning,
    TollbarApprovalDenied,
    TollbarApprovalExpired,
    TollbarApprovalRequired,
    TollbarApprovalTimeout,
    TollbarAuthError,
    TollbarDenied,
    TollbarError,
    TollbarExecutionError,
    TollbarPolicyError,
)
from ._guard import Guard
from ._results import Answer, Approval, CheckResult, Diagnostic, ExplainedPart, Explanation, Pause
from ._sessions import Session
from ._tracing import instrument, uninstrument

__version__ = "0.1.0"

# Imported on first use: they would slow the start, and most need a framework.
_MODULES = {
    "AsyncClient": "._client",
    "AuditFile": "._audit_file",
    "AutoGenAdapter": ".adapters.autogen",
    "BrowserUseAdapter": ".adapters.browser_use",
    "ClaudeSdkAdapter": ".adapters.claude",
    "CrewAIAdapter": ".adapters.crewai",
    "GoogleAdkAdapter": ".adapters.google_adk",
    "LangGraphAdapter": ".adapters.langgraph",
    "McpAdapter": ".adapters.mcp",
    "OpenAIAgentsAdapter": ".adapters.openai_agents",
    "OpenAIToolsAdapter": ".adapters.openai_tools",
    "PydanticAIAdapter": ".adapters.pydantic_ai",
    "Run": "._client",
    "audit_file": "._audit_file",
    "guarded": "._guarded",
    "coding_policy": "._starter",
    "starter_policy": "._starter",
    "terminal_prompt": "._prompt",
    "tollbar_agent": "._client_decorators",
    "tollbar_tool": "._client_decorators",
}

if TYPE_CHECKING:
    from ._audit_file import AuditFile, audit_file
    from ._client import AsyncClient, Run
    from ._client_decorators import tollbar_agent, tollbar_tool
    from ._guarded import guarded
    from ._prompt import terminal_prompt
    from ._starter import coding_policy, starter_policy
    from .adapters.autogen import AutoGenAdapter as AutoGenAdapter
    from .adapters.browser_use import BrowserUseAdapter as BrowserUseAdapter
    from .adapters.claude import ClaudeSdkAdapter as ClaudeSdkAdapter
    from .adapters.crewai import CrewAIAdapter as CrewAIAdapter
    from .adapters.google_adk import GoogleAdkAdapter as GoogleAdkAdapter
    from .adapters.langgraph import LangGraphAdapter as LangGraphAdapter
    from .adapters.mcp import McpAdapter as McpAdapter
    from .adapters.openai_agents import OpenAIAgentsAdapter as OpenAIAgentsAdapter
    from .adapters.openai_tools import OpenAIToolsAdapter as OpenAIToolsAdapter
    from .adapters.pydantic_ai import PydanticAIAdapter as PydanticAIAdapter
else:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'tollbar' has no attribute {name!r}")
        try:
            return getattr(import_module(_MODULES[name], __name__), name)
        except ModuleNotFoundError as missing:
            extra = _MODULES[name].rpartition(".")[2].replace("_", "-")
            message = f'{missing}; {name} needs `pip install "tollbar[{extra}]"`'
            module = missing.name

        # Every adapter can be imported, and one that lacks its framework says so when it is made.
        def refuse(*_: object, **__: object) -> None:
            raise ModuleNotFoundError(message, name=module)

        return type(name, (), {"__init__": refuse})


# Without the adapters, so that `import *` needs no framework.
__all__ = [
    "Answer",
    "Approval",
    "AsyncClient",
    "AuditFile",
    "CheckResult",
    "Diagnostic",
    "ExplainedPart",
    "Explanation",
    "Guard",
    "Pause",
    "PolicyWarning",
    "ProviderToolWarning",
    "Run",
    "Session",
    "TollbarApprovalDenied",
    "TollbarApprovalExpired",
    "TollbarApprovalRequired",
    "TollbarApprovalTimeout",
    "TollbarAuthError",
    "TollbarDenied",
    "TollbarError",
    "TollbarExecutionError",
    "TollbarPolicyError",
    "audit_file",
    "coding_policy",
    "guarded",
    "instrument",
    "starter_policy",
    "terminal_prompt",
    "tollbar_agent",
    "tollbar_tool",
    "uninstrument",
]
