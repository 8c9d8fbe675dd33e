"""The unit and terrain editors, and the files of a user's own figures (BW-156 to BW-160)."""
