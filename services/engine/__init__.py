"""Runs matches. Secrets stop here: what it sends is already cut down to one seat or to the public."""
