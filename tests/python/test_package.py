"""The wheel, its start, and the manual's examples."""

import json
import os
import re
from importlib.metadata import distribution

import pytest
import tollbar
from hosts import ROOT, python

JOB = """
import tollbar
guard = tollbar.Guard.load(tollbar.starter_policy)
print([guard.check("shell", command=it).decision for it in ("ls", "git push", "sudo id")])
"""
DECISIONS = "['ALLOW', 'REQUIRE_APPROVAL', 'DENY']"


def test_the_wheel_is_pure_and_typed_and_needs_only_wasmtime():
    installed = distribution("tollbar")
    assert "py3-none-any" in installed.read_text("WHEEL")
    assert [need for need in installed.requires if "extra" not in need] == ["wasmtime>=48"]
    assert installed.locate_file("tollbar/py.typed").exists()
    assert tollbar.__version__ == json.loads((ROOT / "pkg/package.json").read_text())["version"]
    wasm = installed.locate_file("tollbar/tollbar.wasm").read_bytes()
    assert wasm == (ROOT / "dist/tollbar.wasm").read_bytes()


def test_no_framework_is_imported_until_it_is_named():
    code = "import sys; from tollbar import *; import tollbar; tollbar.OpenAIToolsAdapter"
    loaded = python(f"{code}; print(*sys.modules)").split()
    assert not {"wasmtime", "asyncio", "pydantic", "openai", "langchain", "mcp"} & set(loaded)


def test_the_compiled_code_is_kept_and_only_a_sound_copy_is_used(tmp_path):
    def start(home=tmp_path):
        environment = {**os.environ, "HOME": str(home), "XDG_CACHE_HOME": ""}
        assert python(JOB, env=environment) == DECISIONS
        return [(it, it.stat().st_ino) for it in tmp_path.glob(".cache/tollbar/*")]

    [(cached, first)] = start()
    assert start() == [(cached, first)]
    code = bytearray(cached.read_bytes())
    code[len(code) // 2] ^= 1
    cached.write_bytes(code)
    [(_, second)] = start()
    cached.chmod(0o666)
    [(_, third)] = start()
    assert first != second != third
    # Not even root can make a folder in a file.
    start(home=cached)


EXAMPLES = [
    pytest.param(page, block[1], id=f"{page.name}-{nth}")
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    for nth, block in enumerate(
        re.finditer(r"^```python\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
    )
]


@pytest.mark.parametrize(("page", "code"), EXAMPLES)
def test_an_example_prints_what_its_comments_say(site, page, code):
    site.policy.write_text(tollbar.starter_policy)
    for file, name in re.findall(r"(?ms)^```yaml\n(# (\S+\.yaml)\n.*?)^```", page.read_text()):
        (site.folder / name).write_text(file)
    assert python(code, cwd=site.folder).splitlines() == re.findall("# → (.*)", code)


def test_an_adapter_without_its_framework_is_imported_and_names_its_extra():
    code = """
import sys
sys.modules["langchain"] = None
from tollbar import LangGraphAdapter
try:
    LangGraphAdapter()
except ModuleNotFoundError as error:
    print(error)
"""
    assert "tollbar[langgraph]" in python(code)
