"""A mind is named as on the command line, except that a form never reads a file on the server."""

from typing import Any

from django import forms
from django.http import QueryDict

from engine.errors import InputError
from engine.rules.structure import cash
from league.games import show
from league.games.models import Game
from league.games.table import open_game
from league.minds.kinds import KINDS, Entrant
from league.minds.lineup import asked, entrant_for
from league.minds.model.style import CHOICES, Style, table_style
from school.bench.models import Run
from school.bench.pack import SHIPPED, WHOLE_PACK, open_pack, private_names
from school.bench.runs import Terms, has_passed, open_run
from school.matches.duplicate import open_match
from school.matches.models import Match


class MindField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=500, widget=forms.TextInput({"list": "minds", "autocomplete": "off"}), **options)

    def clean(self, value: Any) -> Entrant | None:
        spec = super().clean(value)
        if spec.startswith("chart:"):
            raise forms.ValidationError("A chart file can be seated only from the command line.")
        try:
            return entrant_for(spec) if spec else None
        except InputError as error:
            raise forms.ValidationError(str(error)) from None


class StartForm(forms.Form):
    title = ""

    def __init__(self, data: QueryDict | None, prefix: str) -> None:
        super().__init__(data, prefix=prefix, label_suffix="")
        for name, choices in CHOICES.items():
            self.fields[name] = forms.ChoiceField(choices=[(one, one.replace("_", " ")) for one in choices])

    @property
    def style(self) -> Style:
        return table_style(**{name: self.cleaned_data[name] for name in CHOICES})

    def entrants(self) -> list[Entrant]:
        entrants = [asked(value, self.style) for value in self.cleaned_data.values() if isinstance(value, Entrant)]
        if any(KINDS[one.player.mind].outside and not has_passed(one) for one in entrants):
            raise InputError("An agent must pass the gate first: start it a whole run on the newest private pack.")
        return entrants

    def start(self) -> Game | Match | Run:
        raise NotImplementedError


class TableForm(StartForm):
    title = "Start a table"
    seat_1, seat_2 = MindField(), MindField()
    seat_3, seat_4, seat_5, seat_6 = (MindField(required=False) for _ in range(4))
    hands = forms.IntegerField(
        min_value=1, max_value=100_000, required=False, help_text="Leave it empty for a sit-n-go on the home page."
    )

    def start(self) -> Game:
        entrants = self.entrants()
        if hands := self.cleaned_data["hands"]:
            return open_game(entrants, cash(hands), hosted=True)
        return show.start_show(entrants)


class MatchForm(StartForm):
    title = "Start a match"
    first, second = MindField(), MindField(initial="machine")
    hands = forms.IntegerField(min_value=4, max_value=100_000, step_size=2, initial=200)

    def start(self) -> Match:
        first, second = self.entrants()
        return open_match(first, second, self.cleaned_data["hands"], hosted=True)


class RunForm(StartForm):
    title = "Start a run"
    mind = MindField()
    pack = forms.ChoiceField(choices=lambda: [(name, name) for name in (SHIPPED, *private_names())])
    spots = forms.IntegerField(min_value=1, required=False, widget=forms.NumberInput({"placeholder": WHOLE_PACK}))

    def start(self) -> Run:
        given = self.cleaned_data
        terms = Terms(given["spots"], style=Style(self.style.track, self.style.decisions, self.style.view, quiz=True))
        run = open_run(given["mind"], open_pack(given["pack"]), terms)
        Run.objects.filter(id=run.id).update(hosted=True)
        return run
