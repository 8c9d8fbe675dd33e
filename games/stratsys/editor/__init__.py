"""The scenario editor (SS-28), and the trying of other file layouts (SS-44)."""
