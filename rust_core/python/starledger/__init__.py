"""An event-sourced backend for heavy space board games."""
