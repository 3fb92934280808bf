"""MACML: a network over the bytes of a flow, meta-trained to learn a new attack from a few flows."""
