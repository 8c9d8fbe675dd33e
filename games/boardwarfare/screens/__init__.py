"""The screens of Board Warfare."""
