"""Classifiers, adaptation methods, and the experiments that combine them."""
