"""The pages and dialogs of the program. `navigation` says what a screen is."""
