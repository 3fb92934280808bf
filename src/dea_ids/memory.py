"""Memory for work that goes batch by batch."""

import numpy as np


def keep_freed_memory() -> None:
    """Once a block this large has been freed, glibc keeps memory between batches instead of asking anew."""
    np.empty(30 << 20, np.uint8)
