"""`retro serve`: tables that last, and a PC for each browser."""
