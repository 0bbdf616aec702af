from django.db import migrations, models

FROM_ITS_HAND = "UPDATE league_graderequest SET game_id = (SELECT game_id FROM league_hand WHERE id = hand_id)"


class Migration(migrations.Migration):
    atomic = False  # PostgreSQL will not alter a table in the transaction that changed its rows.
    dependencies = [("league", "0006_archive")]

    operations = [
        migrations.AddField("graderequest", "game", models.ForeignKey("league.game", models.CASCADE, "backlog", null=True)),
        migrations.RunSQL(FROM_ITS_HAND, migrations.RunSQL.noop),
        migrations.AlterField("graderequest", "game", models.ForeignKey("league.game", models.CASCADE, "backlog")),
    ]
