"""The screens of StratSys: they draw views and events, and turn input into actions."""
