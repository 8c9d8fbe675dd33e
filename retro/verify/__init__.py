"""Compares a replay with its recording, reports the first difference, and updates recordings."""
