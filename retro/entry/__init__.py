"""Where the `retro` command and pytest enter, and the check that our top-level names lead to our packages.

The name `retro` may itself lead to somebody else's code. So a copy of this package is installed as `_retro_wargames`,
which the entry points name. Its modules import each other relatively, and the rest of our code only after the check.
"""
