"""Arguments that JSON cannot carry as they are, and large ones."""

import decimal
import hashlib
import json
from pathlib import Path

import pytest
from tollbar import Guard

CORPUS = json.loads((Path(__file__).parents[1] / "conformance/values.json").read_text())
FILES = "{tollbar: 1, rules: [{scope: filesystem, allow: [{paths: ['/a/**']}]}]}"


@pytest.mark.parametrize("case", CORPUS["cases"], ids=lambda case: case["name"])
def test_values_are_decided_as_in_every_runtime(case):
    result = Guard.load(CORPUS["policy_text"]).check_tool("pay", json.loads(case["args"]))
    assert result.matched_rule == case["expect_rule"]


@pytest.mark.parametrize(
    ("args", "rule"),
    [
        ({"amount": decimal.Decimal("NaN")}, "deny:request:invalid"),
        ({"amount": decimal.Decimal("-Infinity")}, "deny:request:invalid"),
        ({"amount": 1, 2: "a", None: "b"}, "allow:tool:pay"),
        ({"amount": 1, 1: "a", "1": "b"}, "deny:request:invalid"),
        ({"amount": 1, "to": [{None: "a", "null": "b"}]}, "deny:request:invalid"),
        ({"amount": 1, "to": [{1: "a"}, {"1": "b"}]}, "allow:tool:pay"),
        ({"amount": 1, (1, 2): "a"}, "deny:request:invalid"),
    ],
)
def test_pythons_own_values(args, rule):
    assert Guard.load(CORPUS["policy_text"]).check_tool("pay", args).matched_rule == rule


def test_a_large_call_is_taken_and_a_refused_one_keeps_its_path():
    records = []
    guard = Guard.load(FILES, audit=lambda record, _: records.append(record))

    def write(content):
        return guard.check_tool("Write", {"content": content, "file_path": "/a/b"})

    for content in ["語\n" * 2**19, "é" * (2**25 - 100)]:
        assert write(content).allowed
        kept = records[-1]["request"]["args"]["content"]
        assert len(kept) < 1200 and hashlib.sha256(content.encode()).hexdigest() in kept
    for content, cause in [
        ("a" * 2**26, "larger than 64 MiB"),
        ("a" * 2**27, "larger than 64 MiB"),
        ([0] * 2**21, "1,048,576 values"),
        (float("nan"), "JSON"),
        ("\ud800", "lone surrogate"),
    ]:
        assert cause in write(content).reason
        request = records[-1]["request"]
        assert (request["tool"], request["args"]["file_path"]) == ("Write", "/a/b")
