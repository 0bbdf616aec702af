"""The integrity desk: rankings and the corpus for everyone, and the longer look for staff."""
