"""The ports. This package is not public: `retro` finds each game through its entry point."""
