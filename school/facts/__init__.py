"""The one gate for a model's prose: no number, card or name that is not in the facts."""
