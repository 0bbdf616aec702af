from django import forms
from django.core.validators import RegexValidator

from broadcast.tape.models import Video
from league.minds.mind import printable

MOST_TITLE, MOST_DESCRIPTION_BYTES = 100, 5000
NO_ANGLES = RegexValidator("[<>]", "YouTube allows neither < nor >.", inverse_match=True)


class WordsForm(forms.Form):
    """YouTube's limits are checked here, because a request that it refuses still costs quota."""

    title = forms.CharField(max_length=MOST_TITLE, validators=[NO_ANGLES])
    description = forms.CharField(required=False, validators=[NO_ANGLES], widget=forms.Textarea({"rows": 9}))
    synthetic = forms.BooleanField(required=False, label="Tell YouTube that its voices are synthetic")

    def clean_title(self) -> str:
        return " ".join(printable(self.cleaned_data["title"]).split())

    def clean_description(self) -> str:
        text = printable(self.cleaned_data["description"])
        if (size := len(text.encode())) > MOST_DESCRIPTION_BYTES:
            raise forms.ValidationError(f"YouTube allows {MOST_DESCRIPTION_BYTES:,} bytes, and this has {size:,}.")
        return text


def suggested(video: Video) -> dict[str, object]:
    """The video's own words, made to fit. A description loses whole lines from its end."""
    title, description = (text.translate(str.maketrans("<>", "‹›")) for text in (str(video), video.description))
    if len(title) > MOST_TITLE:
        title = title[: MOST_TITLE - 1] + "…"
    if len(description.encode()) > MOST_DESCRIPTION_BYTES:
        description = description.encode()[:MOST_DESCRIPTION_BYTES].decode(errors="ignore").rsplit("\n", 1)[0]
    return {"title": title, "description": description, "synthetic": True}
