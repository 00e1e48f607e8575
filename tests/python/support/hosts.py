"""A real `tollbar serve`, and HTTP servers of a test's own, on loopback."""

import json
import os
import re
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.request import Request, urlopen

ROOT = Path(__file__).parents[3]
CLI = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug/tollbar"
ADMIN = "the-admin-key"
POLICY = """tollbar: 1
rules:
  - scope: shell
    deny: [{ pattern: "sudo *" }]
    require_approval: [{ pattern: "git push *" }]
    allow: [{ pattern: "ls *" }]
  - scope: filesystem
    allow: [{ paths: ["./**"] }]
  - scope: network
    allow: [{ domain: example.com }]
  - scope: mail
    allow: [{ pattern: send }]
    rate_limit: { max_requests: 2, window: 1h }
  - scope: tool
    deny: [{ pattern: "*pay", when: { amount: { gt: 9000 } }, message: too much }]
    require_approval: [{ pattern: "*pay", when: { amount: { gt: 500 } } }]
    allow: [{ pattern: "*" }]
  - scope: cost
    limits: { max_per_session: 10 }
"""


def eventually(look):
    deadline = time.monotonic() + 20
    while not (seen := look()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.02)
    return seen


def python(code, *args, **options):
    """What a new interpreter prints."""
    command = [sys.executable, "-c", code, *map(str, args)]
    done = subprocess.run(
        command, capture_output=True, text=True, timeout=120, check=False, **options
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


class Site:
    """A folder with a policy and a store."""

    def __init__(self, folder, policy=POLICY):
        self.folder, self.policy = folder, folder / "tollbar.yaml"
        self.policy.write_text(policy)
        self.port, self._host = "0", None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def cli(self, *args):
        return subprocess.check_output([CLI, *args], cwd=self.folder, text=True).strip()

    def key(self, role, name, *flags):
        return self.cli("keys", "create", "--role", role, "--name", name, *flags)

    def serve(self, *flags):
        command = [CLI, "serve", "--port", self.port, "--api-key", ADMIN, *flags]
        self._host = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, text=True)
        self.port = re.search(r"Listening on \S+:(\d+)", self._host.stdout.readline())[1]
        self.url = f"http://127.0.0.1:{self.port}"
        return self.url

    def stop(self):
        if self._host:
            self._host.kill()
            self._host.communicate()
        self._host = None

    def call(self, path, body=None):
        headers = {"Authorization": f"Bearer {ADMIN}"}
        with urlopen(Request(self.url + path, body, headers)) as response:
            return json.load(response)

    def answer_soon(self, verb, body=b"{}"):
        def answer():
            [asked] = eventually(lambda: self.call("/api/pending"))
            self.call(f"/v1/{verb}/{asked['id']}", body)

        threading.Thread(target=answer).start()

    def deny_pending(self):
        """So that the next test on this server finds none."""
        for asked in self.call("/api/pending"):
            self.call(f"/v1/deny/{asked['id']}", b"{}")

    def records(self):
        trail = [json.loads(line) for line in self.cli("audit", "export").splitlines()]
        return [record for record in trail if record["kind"] != "change"]


@contextmanager
def endpoint(answer):
    """`answer(method, path, body)` gives a status, a body and perhaps headers."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, body, *more = answer(self.command, self.path, json.loads(sent or "null"))
            content = (body if isinstance(body, str) else json.dumps(body)).encode()
            self.send_response(status)
            headers = {"Content-Type": "application/json", "Content-Length": len(content)}
            for name, value in {**headers, **dict(*more)}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def nowhere():
    """The URL of a port that is ours, and takes no connection."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"
