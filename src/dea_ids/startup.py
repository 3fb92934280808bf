"""A quicker start for the commands and jobs that stream."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class _NoPandas:
    def find_spec(self, name: str, *_: Any) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("pandas is kept out of this command", name=name)


@contextmanager
def without_pandas() -> Iterator[None]:
    """Arrow imports pandas whenever it can, which takes as long as reading 200,000 packets."""
    finder = _NoPandas()
    sys.meta_path.insert(0, finder)
    try:
        yield
    finally:
        sys.meta_path.remove(finder)
