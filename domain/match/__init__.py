"""One event-sourced aggregate per match, and the referee who decides its next event."""
