"""Works out how the files of somebody else's scenario are laid out (SS-47 to SS-49)."""
