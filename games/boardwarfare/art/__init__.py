"""Board Warfare's pictures and sounds."""
