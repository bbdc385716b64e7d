"""Painting, trails, and preparing the artist's plants."""
