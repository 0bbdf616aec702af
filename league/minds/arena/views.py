"""Three ways to write a state. The other two are made from the canonical one by rule, so none can leave a fact out."""

import json
from collections.abc import Iterator
from typing import Any

from league.minds.model.style import View


def written(state: dict[str, Any], view: View) -> str:
    if view == "markdown":
        return "\n".join(_markdown(state))
    if view == "compact_json":
        return json.dumps({name: _columns(value) for name, value in state.items()}, separators=(",", ":"))
    return json.dumps(state)


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _columns(value: Any) -> Any:
    return {"columns": list(value[0]), "rows": [list(row.values()) for row in value]} if _is_table(value) else value


def _markdown(state: dict[str, Any]) -> Iterator[str]:
    for name, value in state.items():
        if _is_table(value):
            yield f"\n**{name}**\n\n| {' | '.join(value[0])} |\n|{'---|' * len(value[0])}"
            yield from (f"| {' | '.join(map(_inline, row.values()))} |" for row in value)
            yield ""
        else:
            yield f"- **{name}**: {_inline(value)}"


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{name} {_inline(inner)}" for name, inner in value.items())
    if isinstance(value, list):
        return ", ".join(map(_inline, value)) or "none"
    return value if isinstance(value, str) else json.dumps(value)
