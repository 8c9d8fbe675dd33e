"""The map editor: `retro edit strego`."""
