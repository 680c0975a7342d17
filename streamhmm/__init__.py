"""Tells what is going on at home from door, bed, fridge and other binary sensors."""
