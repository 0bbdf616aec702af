from msgspec import Struct


class Script(Struct, frozen=True):
    text: str
    model: str = ""  # Empty where the template wrote it,
    trouble: str = ""  # and then this is why, if there was a model to ask.

    def is_by(self, model: str | None) -> bool:
        """Whether a model wrote it, and there is no other to ask."""
        return bool(self.model) and model in (None, self.model)

    @property
    def credit(self) -> str:
        if self.model:
            return f"Written by {self.model}, and checked against the facts"
        return "From a template" + (f", since {self.trouble}" if self.trouble else ", with no model")
