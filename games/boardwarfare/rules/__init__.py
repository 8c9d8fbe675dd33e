"""The rules of Board Warfare, one module a subject: plain data, and functions on it."""
