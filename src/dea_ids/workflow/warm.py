"""A process that has imported the numerical libraries, and forks a copy of itself for each local job.

Those imports take longer than most jobs. A job that finds no such process imports them itself.
"""

import atexit
import gc
import os
import pickle
import shutil
import signal
import socket
import socketserver
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

ADDRESS, PREFIX = "DEA_IDS_WARM_SOCKET", "DEA_IDS_WARM_PREFIX"
LIBRARIES = (
    "pydantic.main",
    "pandas",
    "pyarrow.parquet",
    "pyarrow.csv",
    "sklearn.pipeline",
    "xgboost",
    "tqdm",
)
THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def start() -> None:
    """Start it for the jobs of this process. Only on Linux is a fork after those imports safe."""
    if sys.platform != "linux":
        return
    folder = tempfile.mkdtemp(prefix="dea-ids-")  # Only this user can enter it.
    os.environ.update({ADDRESS: f"{folder}/socket", PREFIX: sys.prefix})
    environment = os.environ | dict.fromkeys(THREAD_LIMITS, "1")
    server = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__], stdin=subprocess.DEVNULL, env=environment
    )

    @atexit.register
    def stop() -> None:
        server.terminate()
        server.wait()
        shutil.rmtree(folder, ignore_errors=True)


def delegate(function: Callable[[Any], int], argument: Any) -> int:
    """The exit status of `function(argument)`, from a fork if there is one. -1 if the fork was killed."""
    with socket.socket(socket.AF_UNIX) as connection:
        # A job in a conda environment must use that environment's libraries.
        if os.environ.get(PREFIX) == sys.prefix and not connection.connect_ex(os.environ[ADDRESS]):
            connection.sendall(pickle.dumps((function, argument, dict(os.environ))))
            answer = connection.recv(1)
            return answer[0] if answer else -1
    return function(argument)


class _Job(socketserver.StreamRequestHandler):
    def handle(self) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        function, argument, environment = pickle.load(self.rfile)
        os.environ.update(environment)
        threading.Thread(target=self._end_with_client, daemon=True).start()
        self.wfile.write(bytes([function(argument)]))

    def _end_with_client(self) -> None:
        with suppress(OSError):
            self.connection.recv(1)
        os._exit(1)


class _Server(socketserver.ForkingMixIn, socketserver.UnixStreamServer):
    max_children = request_queue_size = 1024
    parent = os.getppid()

    def service_actions(self) -> None:
        super().service_actions()
        if os.getppid() != self.parent:
            sys.exit()


def _serve(address: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.disable()
    # Whatever goes wrong here, each job can still run on its own, and will say what is wrong.
    with suppress(ImportError, OSError, SystemExit):
        for library in LIBRARIES:
            import_module(library)
        gc.freeze()
        gc.enable()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        with _Server(address, _Job) as server:
            server.serve_forever()
    shutil.rmtree(Path(address).parent, ignore_errors=True)
    os._exit(0)


if __name__ == "__main__":
    _serve(os.environ[ADDRESS])
