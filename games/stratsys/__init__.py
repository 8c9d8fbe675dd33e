"""StratSys 2.0, by Ed T. Toton III (1991-92). docs/rules/stratsys.md explains the SS numbers."""
