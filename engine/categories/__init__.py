"""Categorisers: the published PPM method, and a linear model stacked with PPM."""
