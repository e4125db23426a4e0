"""Lexical stress by compression (thesis chapter 6)."""
