"""One check for each kind of alert."""
