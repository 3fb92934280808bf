"""Methods that move the source's training rows towards the target, one module each."""

from dea_ids.registry import Registry

ALIGNMENTS = Registry(__name__)
