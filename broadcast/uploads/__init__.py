"""Where finished videos go: the site, and privately to YouTube."""
