from django import forms
from django.contrib.auth.forms import UserCreationForm

from league.accounts.entry import HOST


class SignUpForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta(UserCreationForm.Meta):
        help_texts = {"username": "Shown at your tables. Letters, digits and @ . + - _"}

    def clean_username(self) -> str:
        name = super().clean_username()  # Nothing, if it is taken.
        if name and name.lower() == HOST:
            raise forms.ValidationError("That name is kept for the league's operator.")
        return name


class TokenForm(forms.Form):
    name = forms.CharField(max_length=60, label="What it is for", initial="My agent")
