"""What one seat does in each phase and in Manage Empire."""
