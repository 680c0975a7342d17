"""From what messages say to rows of the journal: when it happened, and whether it is an event."""
