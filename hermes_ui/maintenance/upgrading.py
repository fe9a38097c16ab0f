"""How to upgrade a Hermes UI that is no git checkout, and so cannot update itself."""

from __future__ import annotations

import shlex
import sys
from pathlib import Path


def advice(root: Path) -> str:
    """`root` is the folder that holds the package."""
    record = next(root.glob("hermes_ui-*.dist-info/INSTALLER"), None)
    if not record:
        return "This copy of Hermes UI is not a git checkout. Replace it with a newer one, then restart it here."
    command = _installing(Path(sys.prefix), record.read_text("utf-8").strip())
    return (
        f"Hermes UI was installed as a package. To upgrade it, run `{command}` followed by the newer wheel, folder "
        "or git address, then restart it here."
    )


def _installing(environment: Path, installer: str) -> str:
    """Each of these installs again even if the version's number is the same."""
    python = shlex.quote(sys.executable)
    if (environment / "pipx_metadata.json").exists():
        return "pipx install --force"
    if (environment / "uv-receipt.toml").exists():
        return "uv tool install --reinstall"
    if installer == "uv":
        return f"uv pip install --python {python} --reinstall"
    return f"{python} -m pip install --force-reinstall"
