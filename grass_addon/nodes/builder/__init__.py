"""Builds node trees from Python that reads like their formula."""
