"""The running service: one loop that owns the recogniser, and the parts around it."""
