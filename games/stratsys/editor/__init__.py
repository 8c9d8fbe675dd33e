"""The scenario editor (SS-28)."""
