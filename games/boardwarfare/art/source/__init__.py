"""What the bundled pictures and sounds are made from. The game never imports this; `rebuild.py` does."""
