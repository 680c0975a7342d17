"""The service unit."""
