"""Running a program on the machine, recording it, and replaying and verifying what was recorded."""
