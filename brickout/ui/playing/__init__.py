"""Running a game against the clock: forwards, backwards, and behind the menu."""
