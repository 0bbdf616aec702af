from django.db import models

from league.games.models import Hand


class Layer(models.Model):
    name = models.CharField(primary_key=True, max_length=16)
    switched_on = models.BooleanField(default=True)
    on_trial_since = models.DateTimeField(null=True, help_text="When a person last switched it on.")
    hands = models.PositiveIntegerField(default=0, help_text="That it changed.")
    bb_per_100 = models.FloatField(null=True, help_text="Over those hands, against the Book's own line.")
    upper_bound = models.FloatField(null=True, help_text="The top of the 95% interval.")
    judged_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = "Engine layer"

    def __str__(self) -> str:
        return self.name


class Credit(models.Model):
    """A hand in which a layer moved the Engine's decision. The nightly grader fills in what that was worth."""

    hand = models.OneToOneField(Hand, models.CASCADE, primary_key=True)
    layer = models.CharField(max_length=16, blank=True)
    bb = models.FloatField(null=True, db_index=True)

    def __str__(self) -> str:
        return str(self.hand)
