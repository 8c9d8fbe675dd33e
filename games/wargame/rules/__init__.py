"""The rules of WAR GAME: plain data, and functions on it."""
