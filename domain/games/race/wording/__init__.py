"""Cards, prompts, log lines and the table in plain English."""
