"""Starts a Jupyter kernel in the sandbox: kernel.py LIFELINE FLAG..."""

import os
import sys
import threading

from ipykernel.kernelapp import IPKernelApp


def _exit_with_host(lifeline: str) -> None:
    """The host holds this named pipe open for as long as it lives."""
    pipe = os.open(lifeline, os.O_RDONLY | os.O_NONBLOCK)
    os.set_blocking(pipe, True)
    os.read(pipe, 1)
    os._exit(1)


threading.Thread(target=_exit_with_host, args=(os.path.abspath(sys.argv.pop(1)),), daemon=True).start()
# With no stream class, output stays on the process's pipes, in order with that of its children, where it can be capped.
IPKernelApp.launch_instance(outstream_class=None, capture_fd_output=False)
