"""Read finished hands in bulk, a block at a time, for matches, credentials and the dataset."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import count

import msgspec
from msgspec import Struct

from engine.log import events as ev
from engine.log.audience import HOUSE, Audience
from league import rows
from league.games.models import Game
from league.grading.models import Grade

BLOCK = 500  # Hands.


class Turn(Struct, frozen=True, gc=False):
    number: int  # Which of the hand's actions, from 0.
    acted: ev.Acted
    decided: ev.Decided | None
    verdict: ev.Verdict | None  # The final one if the hand is graded, and otherwise the last before the action.
    receipt: ev.Receipt | None


def blocks(game: Game) -> range:
    return range(game.hand_number // BLOCK + 1)


def read(
    game: Game, block: int, types: Collection[type[ev.Event]], audience: Audience = HOUSE
) -> dict[int, list[ev.Event]]:
    """The aired hands of this block, by number. They hold events of these types alone, which must include the close."""
    decoders = {kind.tag(): msgspec.json.Decoder(kind).decode for kind in types}
    sql = f"""SELECT hand, type, body FROM league_event WHERE game_id = %s AND hand >= %s AND hand < %s AND +seq <= %s
              AND type IN ({", ".join(["%s"] * len(decoders))}) ORDER BY hand, seq"""
    hands = defaultdict(list)
    for hand, tag, body in rows.select(
        sql, [game.id, block * BLOCK, (block + 1) * BLOCK, game.aired_through, *decoders]
    ):
        hands[hand].append(decoders[tag](body))
    if audience.sealed or not all(map(audience.sees_every, decoders)):
        hands.update({number: audience.filter(hand) for number, hand in hands.items()})
    return {number: hand for number, hand in hands.items() if any(type(one) is ev.HandClosed for one in hand[-4:])}


def final_verdicts(game: Game, block: int, audience: Audience) -> dict[int, dict[int, ev.Verdict]]:
    """By hand, and then by action."""
    found: dict[int, dict[int, ev.Verdict]] = defaultdict(dict)
    graded = Grade.objects.filter(hand__game=game, hand__number__range=(block * BLOCK, (block + 1) * BLOCK - 1))
    for hand, number, text in graded.values_list("hand__number", "number", "verdict_json"):
        if audience.sees(verdict := msgspec.json.decode(text, type=ev.Verdict)):
            found[hand][number] = verdict
    return found


def turns(hand: list[ev.Event], finals: dict[int, ev.Verdict]) -> Iterator[Turn]:
    number, decided, verdict, receipt = 0, None, None, None
    for event in hand:
        if type(event) is ev.Acted:
            yield Turn(number, event, decided, finals.get(number, verdict), receipt)
            number, decided, verdict, receipt = number + 1, None, None, None
        elif type(event) is ev.Verdict:
            verdict = event
        elif type(event) is ev.Decided:
            decided = event
        elif type(event) is ev.Receipt:
            receipt = event


def with_verdicts(events: list[ev.Event], final: dict[int, ev.Verdict]) -> Iterator[ev.Event]:
    """Put each final verdict just before its action, where it replaces the live one."""
    actions = count()
    for event in events:
        if isinstance(event, ev.Acted) and (verdict := final.get(next(actions))):
            yield verdict
        yield event
