"""Picture formats of the Atari ST, the PC and the Amstrad CPC."""
