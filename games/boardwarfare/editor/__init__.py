"""The map editor (BW-150 to BW-154)."""
