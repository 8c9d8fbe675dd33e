"""The screens of WAR GAME."""
