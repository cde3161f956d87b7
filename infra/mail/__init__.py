"""Mail on its way out and in."""
