"""Writes the files that are made from the code: `python -m tools.generate`."""

import json
from pathlib import Path

from tools import openapi, reference
from validator.ruleset.json_schema import ruleset_schema

ROOT = Path(__file__).parent.parent
GENERATED = {
    "openapi.yaml": openapi.render,
    "docs/ruleset-reference.md": reference.render,
    "docs/ruleset.schema.json": lambda: json.dumps(ruleset_schema(), indent=1) + "\n",
}

if __name__ == "__main__":
    for name, render in GENERATED.items():
        (ROOT / name).write_bytes(render().encode())
