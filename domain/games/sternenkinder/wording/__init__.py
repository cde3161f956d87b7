"""Battles in plain English."""
