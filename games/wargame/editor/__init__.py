"""The Map Maker (WG-50): from pictures to a map."""
