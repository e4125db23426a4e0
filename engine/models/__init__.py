"""Compression models of byte sequences: PPM, CTW and DMC behind one protocol."""
