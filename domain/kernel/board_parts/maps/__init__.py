"""For a map that can be enlarged on a small screen."""
