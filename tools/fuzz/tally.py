"""Counting what the API has accepted. schemathesis loads this too, for the hook at its end."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

import schemathesis

FILE = "requests.jsonl"


def note(folder: Path, label: str, body: object, status: int, is_fuzzed: bool) -> None:
    """`label` is such as `GET /api/tables/{code}`."""
    is_action = label.endswith("/actions") and isinstance(body, dict)
    names = [label, f"do {body.get('do')}"] if is_action else [label]
    with (folder / FILE).open("a") as file:
        print(json.dumps([names, 200 <= status < 300, is_fuzzed]), file=file)


def report(folder: Path, described: dict[str, Any]) -> list[str]:
    """Prints the counts, and returns the operations and actions that were never accepted."""
    lines = [json.loads(line) for line in (folder / FILE).read_text().splitlines()]
    sent = Counter(name for names, _, _ in lines for name in names)
    accepted = Counter(name for names, ok, _ in lines for name in names if ok)
    fuzzed = Counter(name for names, ok, is_fuzzed in lines for name in names if ok and is_fuzzed)
    paths, schemas = described["paths"], described["components"]["schemas"]
    operations = [f"{method.upper()} {path}" for path in paths for method in paths[path]]
    tags = (each.get("properties", {}).get("do", {}).get("const") for each in schemas.values())
    actions = sorted(f"do {tag}" for tag in tags if tag)
    print(f"\n{'':38}{'sent':>7}{'2xx':>7}{'of which fuzzed':>17}")
    for name in (*operations, *actions):
        print(f"{name:38}{sent[name]:7}{accepted[name]:7}{fuzzed[name]:17}")
    print(f"\n{len(lines):,} requests, of which {sum(each[2] for each in lines):,} were fuzzed.")
    for kind, names in (("operations", operations), ("kinds of action", actions)):
        print(f"{sum(name in accepted for name in names)} of {len(names)} {kind} were reached.")
    return [name for name in (*operations, *actions) if name not in accepted]


@schemathesis.hook
def after_call(context: object, case: Any, response: Any) -> None:
    if case.method.upper() == case.operation.method.upper():
        note(Path.cwd(), case.operation.label, case.body, response.status_code, is_fuzzed=True)
