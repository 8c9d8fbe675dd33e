"""Compares a recording with its replay (`compare`), reports the first difference, and updates recordings."""
