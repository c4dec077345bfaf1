"""Runs a server on loopback for the length of a `with` block."""

import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[1]
NORMBALL = (sys.executable, "-m", "explorer", "--no-browser", "--port")


def streamlit_run(script):
    return (sys.executable, "-m", "streamlit", "run", str(script), "--server.port")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def await_port(port, process):
    for _ in range(3000):
        assert process.poll() is None, "the process stopped while starting"
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)
    raise TimeoutError(f"nothing listens on port {port}")


@contextmanager
def serving(
    command=NORMBALL, port=None, cwd=ROOT, env=None, stdout=subprocess.DEVNULL, stderr=None
):
    """`command` ends with its port flag. Yields the server's address and its process."""
    port = port or free_port()
    process = subprocess.Popen(
        [*command, str(port)], cwd=cwd, env=env, stdout=stdout, stderr=stderr
    )
    try:
        await_port(port, process)
        yield f"http://127.0.0.1:{port}", process
    finally:
        process.terminate()
        process.wait(30)
