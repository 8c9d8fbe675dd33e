"""The main menu, with its save slots and the dialogs of play by mail."""
