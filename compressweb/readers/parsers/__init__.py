"""Parsers that `isolation` runs. Each module has a `parse` that yields JSON values from bytes.

An InputError's message here follows the file's name, as in "needs a password".
"""
