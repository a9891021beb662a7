"""The `soundstage` command, which hands over to the server that the wheel carries."""

import os
import subprocess
import sys

from ._command import packaged_command


def main() -> None:
    command = packaged_command()
    if command is None:
        sys.exit("soundstage: this installation has no server or no Node. Install it again, with its dependencies.")
    if os.name == "nt":
        # There, exec starts a new process and does not wait for it.
        sys.exit(subprocess.call([*command, *sys.argv[1:]]))
    os.execv(command[0], [*command, *sys.argv[1:]])


if __name__ == "__main__":
    main()
