"""Games cut into videos: highlights, edit lists, the flat look and the renderer."""
