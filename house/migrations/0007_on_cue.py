from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("house", "0006_tournaments")]

    operations = [
        migrations.AddField(
            model_name="season",
            name="on_cue",
            field=models.BooleanField(default=False, help_text="Each event, and the final, waits for a show to start it."),
        ),
    ]
