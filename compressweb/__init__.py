"""Text mining with data compression models. What this module exports is the Python API."""
