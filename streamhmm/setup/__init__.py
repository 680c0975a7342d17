"""Finds the sensors on a broker, writes a first configuration, and shows what its sensors say."""
