import os

import pytest
from hosts import Site

os.environ.update(
    ANONYMIZED_TELEMETRY="false",
    BROWSER_USE_VERSION_CHECK="false",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC="1",
    CREWAI_DISABLE_TELEMETRY="true",
    CREWAI_DISABLE_VERSION_CHECK="true",
    CREWAI_TRACING_ENABLED="false",
    LANGSMITH_TRACING="false",
    OPENAI_AGENTS_DISABLE_TRACING="1",
    OTEL_SDK_DISABLED="true",
)
for name in [name for name in os.environ if name.startswith("TOLLBAR_")]:
    del os.environ[name]

pytest.register_assert_rewrite("desk", "shop", "workers")


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path) as site:
        yield site


@pytest.fixture
def shop():
    from shop import Shop

    return Shop()
