"""The meadow, the inspector and their art."""
