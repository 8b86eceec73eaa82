"""Measures the product beside its peers. The manual's performance page gives the method."""
