"""Measuring how fast the product is."""
