"""The clock, the hidden states, and the symbols that they emit."""

STEP = 60  # seconds, aligned to the Unix epoch
HALF_STEP = STEP // 2
HOURS = 24
NEVER = -1e15  # a time
FORESIGHT = 10  # steps that a classifier with hindsight waits for

# A state is `activity * PHASES + phase`. Within an episode, phases never go back.
FIRST, MIDDLE, LAST = range(PHASES := 3)

# What a sensor shows.
OFF, ON, DOWN = range(3)

# A symbol is `context * OUTCOMES + outcome`: what a channel did in a step, given how it stood before.
# Scoring the level itself would count a door left open as news every minute.
AT_REST, JUST_USED, HELD = range(CONTEXTS := 3)
QUIET, ENDS_HELD, ENDS_FREE = range(OUTCOMES := 3)
MISSING = CONTEXTS * OUTCOMES

# Bits that say what one sensor contributed to a step.
CHANGED, IN_USE = 1, 2
