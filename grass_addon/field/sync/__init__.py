"""Derived data: all that is made from a field's settings. update.py is its one owner."""
