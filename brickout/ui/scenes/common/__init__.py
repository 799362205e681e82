"""What several scenes share: particles, smooth movement and pages of the guide."""
