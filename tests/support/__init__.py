"""Real brokers, ports and daemons for the tests and benchmarks."""
