"""Have a model write from the facts: once more if the gate objects, and then the template speaks instead."""

from league.minds.claims import object_schema
from league.minds.mind import Alive, CannotPlayError, printable
from league.minds.model.client import fields_of, trouble_with
from league.minds.model.dialect import Form
from league.minds.model.speaker import Speaker
from school.facts.gate import Facts
from school.facts.script import Script

VERSION, TRIES, MOST_CHARACTERS = "facts-1", 2, 900
RULES = """\
You are speaking on a poker broadcast. Use only the facts you are given: every number, card and name you say must be \
in them, exactly as given there. Do no arithmetic, and begin each sentence with an everyday word.
Answer with one JSON object and nothing else: {"text": ...}"""
FORM = Form("say", "Say your piece.", object_schema({"text": {"type": "string"}}))


def write(
    speaker: Speaker | None,
    task: str,
    facts: Facts,
    template: str,
    alive: Alive = lambda: None,
    most_characters: int = MOST_CHARACTERS,
) -> Script:
    if speaker is None:
        return Script(template)
    trouble = objection = ""
    for _ in range(TRIES):
        try:
            call = speaker.call(VERSION, RULES, f"The facts:\n{facts}\n\n{task}{objection}", FORM, alive)
        except CannotPlayError:
            return Script(template, trouble="its model could not be asked")
        if call.failure:  # The client has already tried again.
            return Script(template, trouble=trouble_with(call))
        text = one_paragraph(fields_of(call, "text").get("text"))
        if not 0 < len(text) <= most_characters:
            trouble = "its model gave no usable text"
            objection = f"\nYour last answer was not a JSON object with a text of up to {most_characters} characters."
        elif invented := facts.objections(text):
            trouble = "its model's words did not pass the facts gate"
            objection = f"\nYour last answer was refused, as these are not in the facts: {', '.join(invented[:12])}."
        else:
            return Script(text, speaker.model)
    return Script(template, trouble=trouble)


def one_paragraph(said: object) -> str:
    return " ".join(printable(said).split()) if isinstance(said, str) else ""
