"""What a port hands over and is handed: its description, its session, seating, saving and preferences."""
