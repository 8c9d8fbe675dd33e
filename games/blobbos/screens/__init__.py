"""The screens of Blobbos: the meadow, the inspector and their art."""
