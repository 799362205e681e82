"""What players keep: settings, scores, progress, saves and replays."""
