"""From a finished game to a patch note that has been through the gate."""

from dataclasses import replace

import msgspec

from league.games.models import Game
from league.minds.kinds import Entrant
from league.minds.lineup import entrant_for
from league.minds.mind import Alive
from league.minds.model.speaker import Speaker
from league.personas import versions
from school.notebooks import books
from school.notebooks.notes import study
from school.papers.sitting import open_paper, sit
from school.patches.gate import gate_spots, judge
from school.patches.models import PatchNote, State
from school.patches.review import propose
from school.played import pros_at
from school.rounds import for_each_pro


def review_game(game: Game, only: str = "", alive: Alive = lambda: None) -> list[PatchNote]:
    """Each pro whose model sat in the game studies it and proposes. Running this again pays for nothing twice."""
    seats = {pro: own[0] for pro, own in pros_at(game).items() if only in ("", pro) and "model" in own[0].recipe}

    def review(pro: str) -> None:
        if seats[pro].mind == "model":
            study(pro, game)
            books.seal_book(pro)
        note, speaker = game.patch_notes.filter(pro=pro).first(), Speaker.writing_for(entrant_for(pro))
        if speaker and (note := note or propose(pro, game, speaker, alive)):
            put_through_gate(note, alive)

    for_each_pro(seats, review)
    return list(game.patch_notes.filter(pro__in=seats).order_by("id"))


def put_through_gate(note: PatchNote, alive: Alive = lambda: None) -> None:
    this = PatchNote.objects.filter(id=note.id, state=State.PROPOSED)
    if note.state == State.PROPOSED and not versions.in_force(note.base):
        this.update(state=State.STALE)
    elif note.state == State.PROPOSED:
        before, after = note.before, note.after
        if not (before and after and after.finished_at):
            entrant = deciding(entrant_for(note.pro))
            before, after = (
                open_paper(replace(entrant, recipe=entrant.recipe | {"persona": text}), gate_spots(), note.pro)
                for text in (note.base.text, note.text)
            )
            this.update(before=before, after=after, model=entrant.recipe["model"])
            sit([before, after], alive)
        result = judge(after, before)
        state = State.WAITING if result.accepted else State.FAILED
        this.update(state=state, result_json=msgspec.json.encode(result).decode())


def deciding(entrant: Entrant) -> Entrant:
    """A model that only voices the Engine at a table still decides at the desk and in the pit, so it is what sits."""
    if entrant.player.mind != "voiced":
        return entrant
    recipe = {name: given for name, given in entrant.recipe.items() if name not in ("layers", "tuning")}
    return Entrant(msgspec.structs.replace(entrant.player, mind="model", label=recipe["model"][:200]), recipe)
