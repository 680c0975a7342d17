"""Features that ride on the loop, each a Follower."""
