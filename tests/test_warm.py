import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from dea_ids.workflow import warm

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="jobs are forked on Linux only")
HOST = """
import os
from dea_ids.workflow import warm
warm.start()
print(os.environ[warm.ADDRESS], flush=True)
input()
"""


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return True
        time.sleep(0.01)
    return False


def test_without_a_warm_process_the_job_runs_here(monkeypatch):
    monkeypatch.delenv(warm.PREFIX, raising=False)
    assert warm.delegate(lambda _: os.getpid(), None) == os.getpid()


def test_a_fork_gives_its_status_and_does_not_outlive_a_killed_run(monkeypatch):
    with subprocess.Popen(
        [sys.executable, "-c", HOST], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as host:
        address = Path(host.stdout.readline().decode().strip())
        assert wait_until(address.exists)
        monkeypatch.setenv(warm.ADDRESS, str(address))
        monkeypatch.setenv(warm.PREFIX, sys.prefix)
        assert wait_until(
            lambda: warm.delegate(eval, f"int(__import__('os').getpid() == {os.getpid()})") == 0
        )
        assert warm.delegate(signal.raise_signal, signal.SIGKILL) == -1
        host.kill()
    assert wait_until(lambda: not address.parent.exists())
