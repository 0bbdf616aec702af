"""Patch notes: a pro proposes a change to its persona, the gate tries it, and a person decides."""
