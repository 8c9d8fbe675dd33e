"""The art of the 256-colour screen (BW-165). It is computed with 32-bit whole numbers, the same on every machine."""
