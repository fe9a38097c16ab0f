"""git, with none of the developer's settings."""

import os
import subprocess

_SETTINGS = ("user.name=Test", "user.email=test@example.invalid", "init.defaultBranch=main", "safe.directory=*")


def git(folder, *arguments):
    command = ["git", *(word for setting in _SETTINGS for word in ("-c", setting)), *arguments]
    env = {"PATH": os.environ["PATH"], "HOME": str(folder)}
    return subprocess.run(command, cwd=folder, env=env, check=True, capture_output=True, text=True).stdout


def commit(folder):
    """Commit everything in the folder, which becomes a repository if it is none."""
    for arguments in (["init"], ["add", "-A"], ["commit", "-m", "Change"]):
        git(folder, *arguments)
