"""What rules are made of: the protocol, dice, players and saves. Nothing here knows the machine."""
