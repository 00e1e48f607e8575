"""The wheel, its start, its install from git, and the manual's examples."""

import json
import os
import re
import subprocess
import sys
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


def test_install_from_a_git_url(tmp_path):
    def run(*command):
        environment = {key: it for key, it in os.environ.items() if key != "CARGO_TARGET_DIR"}
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).strip()

    run("git", "init", "--quiet", "source")
    git = ["git", f"--git-dir={tmp_path}/source/.git", f"--work-tree={ROOT}"]
    run(*git, "add", "--all")
    run(*git, "-c", "user.name=test", "-c", "user.email=", "commit", "--quiet", "--message=source")
    run(sys.executable, "-m", "venv", "venv")
    run("venv/bin/pip", "install", "--quiet", f"git+file://{tmp_path}/source")
    assert run("venv/bin/python", "-c", JOB) == DECISIONS


EXAMPLES = [
    pytest.param(block[1], id=f"{page.name}-{nth}")
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    for nth, block in enumerate(
        re.finditer(r"^```python\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
    )
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_an_example_prints_what_its_comments_say(site, code):
    site.policy.write_text(tollbar.starter_policy)
    assert python(code, cwd=site.folder).splitlines() == re.findall("# → (.*)", code)
