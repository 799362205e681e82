"""What the scenes of the bonus games share."""
