"""The public dataset: a row for each decision that an audience has been shown."""
