"""Made grounds, suns, skies and cameras, and the light of a world."""
