"""What the screens and the editors share: the context of a run, the window on the map, and the help page."""
