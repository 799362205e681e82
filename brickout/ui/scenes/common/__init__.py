"""This package holds what several scenes share: particles, lights and pages of the guide."""
