from importlib import import_module

from django.apps import AppConfig


class SchoolConfig(AppConfig):
    name = "school"

    def ready(self) -> None:
        # Importing these registers the two prompt parts, and hands a visitor's record to their account.
        import_module("school.notebooks.recall")
        import_module("school.trainer.attempts")
