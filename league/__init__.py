"""The Django project and the table: settings, the command line, games and minds."""
