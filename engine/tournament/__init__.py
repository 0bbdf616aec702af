"""Any number of players over any number of tables: who sits where, who finishes where, and who is paid."""
