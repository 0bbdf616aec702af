"""The Engine's layers on trial: what each has earned, and whether it is switched on."""
