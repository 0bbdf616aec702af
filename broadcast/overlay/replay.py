"""Cut a finished hand down to an instant replay."""

from engine.frames import Frame, frames
from league.games import log
from league.games.models import Hand

HOLDS_MS = {"deal": 1500, "action": 1300, "board": 1900, "showdown": 1100, "award": 1500}
RESULT_MS, MOST_MS = 5000, 25_000


def replay_frames(hand_id: int) -> list[Frame]:
    """Without the thinking, the checks and the folds that nobody will remember."""
    shown = list(filter(_matters, hand_frames(Hand.objects.on_record().select_related("game").get(id=hand_id))))
    hurry = max(1, sum(HOLDS_MS[frame.step] for frame in shown) / MOST_MS)
    for frame in shown:
        frame.hold_ms = round(HOLDS_MS[frame.step] / hurry)
    shown[-1].hold_ms = RESULT_MS
    return shown


def hand_frames(hand: Hand) -> list[Frame]:
    events = enumerate([log.opening(hand.game_id), *log.finished_hand(hand)], 1)
    return list(frames(events, log.audience(hand.game), after=1))


def _matters(frame: Frame) -> bool:
    if frame.step == "action" and frame.subject is not None:
        invested = frame.board or frame.seats[frame.subject].wager > frame.stakes.big_blind
        return frame.says != "checks" and (frame.says != "folds" or bool(invested))
    return frame.step in HOLDS_MS
