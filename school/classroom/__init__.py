"""The night's lesson, and the analyst's file on each pro."""
