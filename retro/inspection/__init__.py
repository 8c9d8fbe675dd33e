"""Says what a file, folder, archive or disk is and holds, for `retro inspect` and for the launcher."""
