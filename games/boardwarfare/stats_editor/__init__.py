"""The editors of the stats of units, terrain and weather (BW-156 to BW-160)."""
