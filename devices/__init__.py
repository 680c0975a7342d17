"""Adapter files, one for each family of devices."""
