"""What Home Assistant is shown, and what its controls mean. The daemon does the publishing."""
