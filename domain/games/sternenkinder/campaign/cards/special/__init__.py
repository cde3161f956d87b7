"""The special governments, with their companies, clans and mercenaries."""
