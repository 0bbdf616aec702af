from typing import Any

from django import forms

from engine.log.events import Player
from league.rooms.players import house_mind, house_minds

TABLE_SIZES = {"2": "Heads-up", "6": "Six-handed"}


class TableForm(forms.Form):
    seats = forms.TypedChoiceField(choices=TABLE_SIZES.items(), coerce=int, initial="2", widget=forms.RadioSelect)
    hands = forms.TypedChoiceField(
        choices=[(count, f"{count} hands") for count in (10, 25, 50, 100)],
        coerce=int,
        initial=25,
        widget=forms.RadioSelect,
    )
    opponents = forms.MultipleChoiceField(choices=lambda: [(name, name) for name in house_minds()], required=False)

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if "seats" in chosen and "opponents" in chosen:
            wanted, picked = chosen["seats"] - 1, chosen["opponents"]
            if len(picked) > wanted:
                raise forms.ValidationError(f"That table has room for {wanted} of them, and you chose {len(picked)}.")
            chosen["opponents"] = [*picked, *(name for name in opponents() if name not in picked)][:wanted]
        return chosen


def opponents() -> dict[str, Player]:
    """Each house mind once, though one may go by two names."""
    players = {name: house_mind(name).player for name in house_minds()}
    firsts = {player: name for name, player in reversed(players.items())}
    return {name: player for name, player in players.items() if firsts[player] == name}
