"""Find the answer in a model's reply. docs/models.md states the rules. Prose is never searched for a move."""

import json
import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

MAX_REPLY_CHARACTERS, MOST_ANSWERS = 1_000_000, 1000
VERBS = {"fold": "fold", "check": "check", "call": "call", "bet": "raise", "raise": "raise", "raiseto": "raise"}
VERBS |= {"allin": "all_in", "shove": "all_in", "jam": "all_in"}
AMOUNT_KEYS, REASON_KEYS = ("amount", "to", "raise_to"), ("reason", "thought", "reasoning")

THINK_TAG = r"<(?P<closing>/?)think(?:ing)?>"
THINK_END = re.compile(r"</think(?:ing)?>", re.IGNORECASE)
# A model can repeat anything to the end of its budget, so no pattern here may scan a long run from each of its places.
FIRST_KEY = r"""\{\s*+(?://.{0,200}+\s*+)?(?P<quote>["'“]?)[\w -]{1,60}+["'”]?\s*+:"""
LANDMARK = re.compile(f"{THINK_TAG}|{FIRST_KEY}", re.IGNORECASE)
PIECE = re.compile(rf'(?<!\\)"(?:[^"\\\n]|\\.)*+"|[{{}}\[\]]|{THINK_TAG}', re.IGNORECASE)
NUMBER = r"-?(?:\d{1,3}(?:,\d{3}){1,6}(?!\d)|\d{1,30})(?:\.\d+)?"
WHOLE_AMOUNT = re.compile(rf"""["'“]?\$?((?>{NUMBER}))(?:["'”]|[ \t]*(?:,(?!\d)|[}}\r\n]|//))""")


class Answer(NamedTuple):
    verb: str  # One of VERBS' values, or else whatever the model said.
    amount: int | None
    reason: str
    how: Literal["clean", "salvaged"]


def read_reply(content: str, finished_reasoning: str = "") -> Answer | None:
    """The last answer outside thinking. Some servers leave `content` empty and answer in the reasoning."""
    if not content.strip():
        return _whole(finished_reasoning)
    likely = [(text, outline) for text, outline in _objects(content) if "action" in text.lower()][-MOST_ANSWERS:]
    answers = (_whole(text) if _is_json(text) else _salvage(outline) for text, outline in reversed(likely))
    return next(filter(None, answers), None)


def read_fields(content: str, key: str) -> dict[str, Any]:
    """The last whole object outside thinking that has this key. Nothing is salvaged."""
    likely = [text for text, _ in _objects(content) if key.lower() in text.lower()][-MOST_ANSWERS:]
    return next((fields for text in reversed(likely) if key in (fields := _fields(text))), {})


def thought_so_far(content: str, reasoning: str) -> str:
    """What to show of a reply that is still streaming: its reason once that begins, and its thinking until then."""
    reason = re.search(r'"reason"\s*:\s*"((?:[^"\\]|\\.)*)', content[-2000:])
    thinking = reasoning or re.sub(THINK_TAG, "", content.partition("{")[0])
    return reason[1].replace('\\"', '"').replace("\\n", " ") if reason else thinking.strip()


def _objects(content: str) -> list[tuple[str, str]]:
    """Each top-level object outside thinking, whole or broken: its text, and that text without nested objects."""
    found: list[tuple[str, str]] = []
    position = 0
    while mark := LANDMARK.search(content, position):
        if mark["closing"] is None:
            outline = list(_outline(content, mark.start(), bare_keys=not mark["quote"]))
            position = outline[-1][1]
            found.append((content[mark.start() : position], "".join(content[start:end] for start, end in outline)))
        elif mark["closing"]:
            found, position = [], mark.end()  # Some templates open the thinking themselves, so all before was a draft.
        elif end := THINK_END.search(content, mark.end()):
            position = end.end()
        else:
            break
    return found


def _outline(content: str, start: int, bare_keys: bool) -> Iterator[tuple[int, int]]:
    """The spans of an object that lie at its own depth. A broken one ends where a fresh object or a tag begins."""
    open_brackets = ["{"]
    for piece in PIECE.finditer(content, start + 1):
        mark, at = piece[0], piece.start()
        before = content[max(0, at - 200) : at].rstrip() if mark == "{" else ""
        is_value = open_brackets[-1] == "[" or (
            before[-1:] == ":" and (bare_keys or before[:-1].rstrip()[-1:] in "\"'”")
        )
        if mark[0] == "<" or (mark == "{" and not is_value):
            yield (start, at) if len(open_brackets) == 1 else (at, at)
            return
        if mark in "{[":
            if len(open_brackets) == 1:
                yield start, at
            open_brackets.append(mark)
        elif mark in "}]" and len(open_brackets) > 1:
            open_brackets.pop()
            start = piece.end()
        elif mark == "}":
            yield start, piece.end()
            return
    yield start if len(open_brackets) == 1 else len(content), len(content)


def _parse(text: str) -> Any:
    try:
        return json.loads(text, parse_constant=int)  # int() refuses NaN and Infinity, which are not JSON.
    except (ValueError, RecursionError):
        return None


def _is_json(text: str) -> bool:
    return _parse(text) is not None


def _fields(text: str) -> dict[str, Any]:
    parsed = _parse(text)
    fields = {key.strip().lower(): value for key, value in parsed.items()} if isinstance(parsed, dict) else {}
    if "action" not in fields and "name" in fields:  # A tool call that the server left in the text.
        arguments = fields.get("arguments", fields.get("parameters"))
        return _fields(arguments if isinstance(arguments, str) else json.dumps(arguments))
    return fields


def _whole(text: str) -> Answer | None:
    fields = _fields(text)
    if not isinstance(fields.get("action"), str):
        return None
    amounts = (WHOLE_AMOUNT.fullmatch(f"{fields.get(key)}".strip() + "}") for key in AMOUNT_KEYS)
    reason = next((fields[key] for key in REASON_KEYS if isinstance(fields.get(key), str)), "")
    return Answer(_verb(fields["action"]), _chips(next(filter(None, amounts), None)), reason, "clean")


def _salvage(outline: str) -> Answer | None:
    quoted = r"""["'“”]""" + "?" * (not re.match(r"""\{\s*["'“]""", outline))

    def value_of(*keys: str) -> str:
        key = re.search(
            rf"""(?:[{{,\n]|["\d] )[^\S\n]*+{quoted}(?:{"|".join(keys)}){quoted}\s*:\s*""", outline, re.IGNORECASE
        )
        return outline[key.end() :] if key else ""

    stated = re.match(r"""["'“]?([A-Za-z_ -]+)(?:["'”,}\r\n]|$)""", value_of("action"))
    verb, amount = _verb(stated[1] if stated else ""), _chips(WHOLE_AMOUNT.match(value_of(*AMOUNT_KEYS)))
    if verb not in VERBS.values() or (verb == "raise" and amount is None):
        return None
    reason = re.split(r"""["'”]\s*+(?:,\s*["'“]\w+["'”]\s*:|,?\s*\}|$)""", value_of(*REASON_KEYS)[1:], maxsplit=1)[0]
    return Answer(verb, amount, reason, "salvaged")


def _verb(stated: str) -> str:
    return VERBS.get(re.sub(r"[\s_-]", "", stated).lower(), stated[:40])


def _chips(amount: re.Match[str] | None) -> int | None:
    """Fractions are dropped: a raise is never made larger than the model asked for."""
    return int(amount[1].replace(",", "").partition(".")[0]) if amount else None
