"""Builds the geometry node trees and the materials."""
