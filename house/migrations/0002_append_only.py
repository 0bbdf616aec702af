"""Make the database itself keep the ledger append-only.

SQLite drops a table's triggers when Django rebuilds it, so a migration that alters Entry must run `guard` again.
"""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

REFUSAL = "The ledger is append-only: post a correction instead."
GUARDS = {
    "sqlite": [
        f"CREATE TRIGGER house_entry_no_update BEFORE UPDATE ON house_entry BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END",
        f"CREATE TRIGGER house_entry_no_delete BEFORE DELETE ON house_entry BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END",
        # INSERT OR REPLACE deletes the row in its way without firing the trigger above.
        f"""CREATE TRIGGER house_entry_no_replace BEFORE INSERT ON house_entry
            WHEN EXISTS (SELECT 1 FROM house_entry WHERE seq = NEW.seq OR "key" = NEW."key")
            BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END""",
    ],
    "postgresql": [
        f"""CREATE FUNCTION house_entry_refuse() RETURNS trigger LANGUAGE plpgsql AS
            $$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = '{REFUSAL}'; END $$""",
        """CREATE TRIGGER house_entry_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON house_entry
           FOR EACH STATEMENT EXECUTE FUNCTION house_entry_refuse()""",
    ],
}


def guard(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in GUARDS[editor.connection.vendor]:
        editor.execute(statement, params=None)


class Migration(migrations.Migration):
    dependencies = [("house", "0001_ledger")]
    operations = [migrations.RunPython(guard)]
