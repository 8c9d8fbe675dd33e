"""What screens are made of: controls, widgets, pop-ups, help and the editors' document."""
