"""The ports. This package is not public: `retro` finds each game through its entry point."""

# Part of retro-wargames. By these words retro/entry/clashes.py tells this file from another package's.
