"""Captions and chapters, as WebVTT and as YouTube reads them from a description."""

from collections.abc import Iterable
from html import escape
from itertools import pairwise
from textwrap import wrap

from broadcast.tape import words
from broadcast.tape.edit import Chapter, EditList

CUE_CHARACTERS = 84  # Two lines on a phone.
# YouTube ignores a list with fewer chapters than this, or with one that is shorter.
FEWEST_CHAPTERS, SHORTEST_CHAPTER_MS = 3, 10_000


def captions(edit: EditList) -> str:
    cues = []
    for line in edit.lines:
        pieces, at = wrap(line.text, CUE_CHARACTERS), float(line.start_ms)
        for piece in pieces:
            ms = line.ms * len(piece) / sum(map(len, pieces))
            cues.append((round(at), round(at + ms), f"<v {_plain(line.speaker)}>{_plain(piece)}"))
            at += ms
    return _webvtt(cues)


def chapters(edit: EditList) -> list[Chapter]:
    """One that is too short gives its place to the next."""
    kept: list[Chapter] = []
    for chapter in edit.chapters:
        if kept and chapter.start_ms - kept[-1].start_ms < SHORTEST_CHAPTER_MS:
            kept[-1] = Chapter(kept[-1].start_ms, chapter.title)
        elif not kept or edit.ms - chapter.start_ms >= SHORTEST_CHAPTER_MS:
            kept.append(chapter)
    return kept


def chapter_track(edit: EditList) -> str:
    marks = pairwise([*chapters(edit), Chapter(edit.ms, "")])
    return _webvtt((chapter.start_ms, following.start_ms, _plain(chapter.title)) for chapter, following in marks)


def description(edit: EditList) -> str:
    listing = [f"{words.clock(chapter.start_ms)} {words.one_line(chapter.title)}" for chapter in chapters(edit)]
    return "\n".join([edit.description, "", *(listing if len(listing) >= FEWEST_CHAPTERS else [])]).strip()


def _plain(text: str) -> str:
    return escape(words.one_line(text), quote=False)


def _webvtt(cues: Iterable[tuple[int, int, str]]) -> str:
    def stamp(ms: int) -> str:
        return f"{ms // 3_600_000:02}:{ms // 60_000 % 60:02}:{ms // 1000 % 60:02}.{ms % 1000:03}"

    return "\n".join(["WEBVTT\n", *(f"{stamp(start)} --> {stamp(end)}\n{text}\n" for start, end, text in cues)])
