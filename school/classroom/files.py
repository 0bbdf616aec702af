"""An analyst rewrites each pro's file from its credentials."""

from copy import copy

from django.utils import timezone

from league.minds.mind import Alive
from school.classroom.faculty import Member, facts_of
from school.classroom.models import File
from school.facts.script import Script
from school.facts.writing import write

ANALYST = "You are the league's analyst. You are exact and fair, and you say when a sample is too small to trust."
TASK = "Write this player's file, in three or four sentences and the third person."
LEAKS = 2


def write_files(members: list[Member], alive: Alive = lambda: None) -> list[File]:
    """The analyst is the model of the best pro that has one, out of character."""
    analyst = copy(next((member.speaker for member in members if member.speaker), None))
    if analyst:
        analyst.persona = ANALYST
    files = []
    for member in members:
        if lines := _facts(member):
            known = File.objects.filter(pro=member.key, facts=lines).first()
            if not known or (analyst and known.credit != Script("", analyst.model).credit):
                script = write(analyst, TASK, facts_of(lines), " ".join(lines), alive)
                fields = {"text": script.text, "credit": script.credit, "facts": lines, "written_at": timezone.now()}
                known = File.objects.update_or_create(fields, pro=member.key)[0]
            files.append(known)
    return files


def _facts(member: Member) -> list[str]:
    if not (record := member.record):
        return []
    lines = [f"{member.pro.name} stands at {member.winnings}."]
    for name, when in (("preflop_loss_bb", "Before"), ("postflop_loss_bb", "After")):
        if (loss := record.figures[name]).value is not None:
            versus = record.against_control.get(name)
            beside = f", {versus.verdict} than the control" if versus and versus.verdict else ""
            lines.append(
                f"{when} the flop the loss to the Book is {loss.value:.2f} bb a decision, over {loss.sample:,}{beside}."
            )
    for leak, rank in zip(record.situations[:LEAKS], ("The costliest spot", "The next"), strict=False):
        if leak.total_bb >= 0.05:
            lines.append(f"{rank} is {leak.name}: {leak.total_bb:.1f} bb given up in {leak.decisions:,} decisions.")
    if record.fallbacks:
        lines.append(f"Of {record.decisions:,} decisions, {record.fallbacks:,} were played on instinct.")
    return lines
