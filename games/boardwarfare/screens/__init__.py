"""The screens of Board Warfare. `program.run` leads through them: the intro, the menu, a battle."""
