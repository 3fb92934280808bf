"""From packets to window features, and the simulator behind the demo."""
