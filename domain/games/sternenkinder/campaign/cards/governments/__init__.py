"""The ten regular governments, with their goals and policies."""
