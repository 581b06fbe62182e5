"""The use cases, and the protocols that they need."""
