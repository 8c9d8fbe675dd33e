"""The simulated PC: its devices, its clock and its disk. A game sees nothing else."""
