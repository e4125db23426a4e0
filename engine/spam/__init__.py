"""Spam filtering by compression (thesis chapter 5), on messages that are already decoded."""
