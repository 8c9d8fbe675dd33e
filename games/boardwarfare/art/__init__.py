"""Board Warfare's pictures and sounds.

These modules load the asset files and draw the map from them, starting at `painter.py`. `source/` has what the files
are made from, and only `rebuild.py` uses it.
"""
