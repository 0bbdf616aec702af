"""A strategy as matrices of action frequencies: one format for every mind that plays from a chart."""
