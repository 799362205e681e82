"""Each world's landscape, creatures and weather, one file a world."""
