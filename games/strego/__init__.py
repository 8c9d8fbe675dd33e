"""Strego, for the Amstrad CPC; story by Matthias Fink. docs/rules/strego.md explains the SG numbers."""
