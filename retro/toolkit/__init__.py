"""What screens are made of: controls, widgets, pop-ups and the turn loop."""
