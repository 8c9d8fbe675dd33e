"""Replays a recording, exactly or by its actions, for the viewer and for export."""
