"""Measures recognition against labels."""
