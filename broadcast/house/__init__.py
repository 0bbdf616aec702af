"""The House as a place: its floor, lobby, rooms, residents, ledger and pit."""
