"""The eleven advisers, each with its four abilities."""
