"""What is cut from one game: its episode, a seat's view of it, and Vera's cut."""

from broadcast.tape import boards, grading, words
from broadcast.tape.director import direct_hand, every_thought
from broadcast.tape.edit import EditList, Row
from broadcast.tape.hands import Played, Source, hand_of, hands_of, name_of
from broadcast.tape.script import Booth
from broadcast.tape.story import Story
from broadcast.tape.timeline import Timeline
from broadcast.tape.titles import SMALL_PRINT, end_card, open_titles, pick_poster
from engine.errors import InputError
from league.games import log
from league.games.models import Game

MOST_GRADED = 8


def story_of(game: Game, chair: int | None = None) -> Story:
    if game.kind == "tournament":
        raise InputError("That game is one table of a tournament. `league tape event` cuts the tournament.")
    if not (game.closed_at or game.is_room):
        raise InputError(f"{game} has not aired to its end.")
    hands, structure = hands_of(game), log.opening(game.id).structure
    reset, last = structure.kind == "cash" and not structure.freezeout, hands[-1]

    def standings(hand: Played) -> tuple[Row, ...]:
        profits = game.hands.get(number=hand.setup.number).standings if reset else None
        return boards.standings(hands[: hands.index(hand) + 1], profits)

    title, played = name_of(game), game.hands.aired().count()
    caption = f"{len(last.players)} players, {words.count(played, 'hand')} of no-limit hold'em"
    story = Story(title, game.occasion or title.split(" of ")[0], caption, hands, standings, whole=played == len(hands))
    story.counts = "Chips won and lost" if reset else story.counts
    if structure.kind == "sit-n-go" and sum(map(bool, last.stacks)) == 1:
        story.crown = f"the {game.occasion or 'sit-n-go'}"
    if chair is not None:
        if not 0 <= chair < len(last.players):
            raise InputError(f"{game} has seats 1 to {len(last.players)}.")
        story.chair, story.heading = chair, f"From {last.players[chair].name}'s chair"
        story.title = f"{story.heading}: {title}"
    return story


def veras_cut(tape: Timeline, story: Story) -> None:
    if not (decisions := grading.graded(story.hands)):
        raise InputError("None of that game's decisions has a solved grade. `league grade` gives them one.")
    tape.edit.title, tape.edit.subtitle = f"{grading.strand()}: {story.title}", story.caption
    tape.edit.description = f"The costliest decisions, as a solver graded them.\n\n{SMALL_PRINT}"
    open_titles(tape, story.hands[0], "Grading the play", grading.strand(), story.title)
    tape.say(grading.critic("Never mind who won. This is who played well."))
    grading.grade_the_play(tape, decisions, MOST_GRADED)
    pick_poster(tape.edit)
    end_card(tape)


def hand_edit(game: Source, number: int) -> EditList:
    """Timed for reading, so that no voice is made."""
    tape, hand = Timeline(EditList(title=f"Hand {number}", subtitle=name_of(game))), hand_of(game, number)
    direct_hand(tape, hand.frames, Booth(hand.frames, hand.censor), every_thought)
    return tape.finish()
