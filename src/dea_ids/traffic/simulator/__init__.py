"""Simulated packets of small networks: the source of the demo. Nothing here touches a real network."""
