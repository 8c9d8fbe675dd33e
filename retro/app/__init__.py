"""The launcher, and one run after another in a window or under a script."""
