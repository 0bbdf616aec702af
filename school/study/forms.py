from typing import Any

import msgspec
from django import forms

from engine.errors import InputError
from engine.ranges.text import MAX_CHARACTERS, parse_range
from engine.rules.betting import MAX_CHIPS
from solver.postflop.spots import sizes_from


class RangeField(forms.CharField):
    def __init__(self, label: str, initial: str) -> None:
        super().__init__(
            label=label, initial=initial, max_length=MAX_CHARACTERS, strip=False, widget=forms.Textarea({"rows": 3})
        )

    def validate(self, value: str) -> None:
        super().validate(value)
        try:
            parse_range(value)
        except InputError as error:
            raise forms.ValidationError(str(error)) from None


class PercentsField(forms.CharField):
    def __init__(self, label: str) -> None:
        super().__init__(
            label=label, required=False, max_length=60, widget=forms.TextInput({"placeholder": "The defaults"})
        )

    def to_python(self, value: Any) -> Any:
        words = (super().to_python(value) or "").replace(",", " ").replace("%", " ").split()
        if not all(word.isdecimal() and 1 <= int(word) <= 100_000 for word in words):
            raise forms.ValidationError("Write whole percentages of the pot, like 33, 75.")
        return [int(word) for word in words]


class SpotForm(forms.Form):
    board = forms.CharField(max_length=40, initial="Ks 8d 3c 2h")
    oop = RangeField("Out of position", "99-22, AJs-A2s, K2s+, Q8s+, J8s+, T9s-54s, AJo-A7o, K9o+, QTo+, JTo")
    ip = RangeField("In position", "22+, A2s+, K5s+, Q8s+, J8s+, T9s-54s, A5o+, KTo+, QTo+, JTo")
    pot = forms.IntegerField(min_value=1, max_value=MAX_CHIPS // 2, initial=550)
    stack = forms.IntegerField(min_value=1, max_value=MAX_CHIPS // 2, initial=9750, label="Stack behind")
    big_blind = forms.IntegerField(min_value=1, max_value=MAX_CHIPS // 2, initial=100)
    bets = PercentsField("Bets, % of the pot")
    raises = PercentsField("Raises, %")

    def study_fields(self) -> dict[str, Any]:
        fields = dict(self.cleaned_data)
        return {"sizes": msgspec.to_builtins(sizes_from(fields.pop("bets"), fields.pop("raises"))), **fields}
