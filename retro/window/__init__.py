"""What a window does, on the desktop or in a browser: its pace, its own keys, its settings and the viewer."""
