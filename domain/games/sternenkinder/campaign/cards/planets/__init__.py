"""The planetary events: a chain of three cards for each named planet."""
