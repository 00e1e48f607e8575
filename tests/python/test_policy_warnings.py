"""A policy's warnings reach whoever loads it."""

import warnings

import tollbar
from tollbar import Guard

BARE = "tollbar: 1\nrules:\n  - { scope: shell, deny: [{ pattern: rm }] }\n"


def test_each_load_warns_once_of_a_doubtful_line_and_nothing_else_does(tmp_path):
    file = tmp_path / "bare.yaml"
    file.write_text(BARE)
    with warnings.catch_warnings(record=True) as seen:
        warnings.simplefilter("default")
        guard = Guard(policy=file)
        guard.check("shell", command="rm")
        guard.reload("tollbar: 1")
        Guard.validate(BARE)
        guard.reload(BARE)
    ours = [it for it in seen if it.category is tollbar.PolicyWarning]
    assert [(it.filename, it.lineno) for it in ours] == [(str(file), 3), ("policy", 3)]
    assert "did you mean `rm *`" in str(ours[0].message)
