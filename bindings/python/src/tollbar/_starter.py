"""The built-in policy for a coding agent, as YAML text."""

from pathlib import Path

starter_policy = Path(__file__).with_name("starter.yaml").read_text(encoding="utf-8")
