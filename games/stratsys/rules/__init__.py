"""The rules of StratSys: plain data, and functions on it."""
