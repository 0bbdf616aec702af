"""From an order for a video to its edit list, timed by the voices that will speak it."""

import math
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from django.utils.module_loading import import_string

from broadcast.tape import episodes, shorts
from broadcast.tape.director import every_thought, is_key
from broadcast.tape.edit import EditList
from broadcast.tape.events import Event
from broadcast.tape.hands import hand_of, name_of
from broadcast.tape.models import Video
from broadcast.tape.programme import run_programme
from broadcast.tape.sound import speaking_time
from broadcast.tape.timeline import Timeline, Timer, reading_time
from house.seasons.models import Season


def cut(video: Video, most_ms: float = math.inf, voiced: bool = True) -> EditList:
    """The video need not have been saved."""
    edit_by = _editor(video, most_ms)
    edit = edit_by(reading_time)
    if not voiced:
        return edit
    # That first pass says which lines there are, so that they can be spoken on every core at once.
    with ThreadPoolExecutor(os.cpu_count()) as speakers:
        list(speakers.map(speaking_time, edit.lines))
    return edit_by(speaking_time)


def _editor(video: Video, most_ms: float) -> Callable[[Timer], EditList]:
    if video.cut == "promo":
        return partial(import_string("broadcast.stage.promo.promo_edit"), Season.objects.get(number=video.number or 0))
    direct = _director(video)

    def edit_by(timer: Timer) -> EditList:
        tape = Timeline(EditList(title="", shape="wide" if video.shape == "wide" else "vertical"), timer, most_ms)
        direct(tape)
        return tape.finish()

    return edit_by


def _director(video: Video) -> Callable[[Timeline], None]:
    heard, source, number = every_thought if video.look == "stage" else is_key, video.source, video.number or 0
    if video.cut in ("short", "clip"):
        one_hand = shorts.cut_short if video.cut == "short" else shorts.cut_clip
        return partial(one_hand, hand=hand_of(source, number), occasion=name_of(source))
    if video.game is None:
        assert video.tournament
        return partial(run_programme, story=Event(video.tournament).story(video.cut), heard=heard)
    story = episodes.story_of(video.game, chair=number - 1 if video.cut == "seat" else None)
    if video.cut == "vera":
        return partial(episodes.veras_cut, story=story)
    return partial(run_programme, story=story, heard=heard)
