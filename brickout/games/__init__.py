"""Rules and bots: pure functions of a seed and inputs, with no window, clock, file or global."""
