"""The rules of Strego: plain data, and functions on it."""
