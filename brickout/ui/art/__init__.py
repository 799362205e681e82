"""Pictures that several screens share, all made by code."""
