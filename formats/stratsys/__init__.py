"""StratSys's files. The scenario script is as its manual gives it; the other layouts are our inference."""
