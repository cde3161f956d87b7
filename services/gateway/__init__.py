"""HTTP and WebSocket. It holds no state of its own, and knows no rules."""
