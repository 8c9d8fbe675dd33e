"""The games in a browser: one page, and the server behind it."""
