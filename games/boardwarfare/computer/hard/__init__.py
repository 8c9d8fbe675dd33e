"""What the hard level adds to the computer player: it looks ahead to the enemy's reply."""
