"""Who may sign in, and the tokens that their agents carry."""
