"""`retro site`: the launcher and the games in a browser's worker, with no server."""
