"""Connects to one MCP server with Hermes's own client, and lists its tools."""

from __future__ import annotations

import asyncio
import importlib
import importlib.util
from typing import Any

from hermes_cli import mcp_config
from hermes_constants import get_hermes_home
from tools.mcp_oauth import suppress_interactive_oauth

ERRORS = get_hermes_home() / "logs" / "mcp-stderr.log"


def client(name: str, module: str) -> Any:
    """0.22 has split 0.19's tools.mcp_tool into modules."""
    split = f"tools.mcp_tool_{module}"
    return getattr(importlib.import_module(split if importlib.util.find_spec(split) else "tools.mcp_tool"), name)


async def tools_of(name: str, entry: dict[str, Any], seconds: float) -> list[dict[str, str]]:
    try:
        server = await asyncio.wait_for(client("_connect_server", "discovery")(name, entry), seconds)
    except asyncio.TimeoutError:
        raise ValueError(f"It did not answer in {seconds:g} seconds.") from None
    try:
        return [{"name": tool.name, "description": (tool.description or "").strip()[:2000]} for tool in server._tools]
    finally:
        await server.shutdown()


def last_words(name: str, offset: int) -> str:
    """The last line that the server wrote to its standard error. All servers share one file, each under a heading."""
    if not ERRORS.exists():
        return ""
    with open(ERRORS, "rb") as file:
        file.seek(offset)
        text = file.read(1_000_000).decode("utf-8", "replace")
    _, heading, said = text.rpartition(f"starting MCP server '{name}'")
    lines = said.strip().split("\n")[1:] if heading and "starting MCP server" not in said else []
    return lines[-1].strip() if lines else ""


def main(payload: dict[str, Any]) -> list[dict[str, str]]:
    """`{name, entry, seconds}` gives `[{name, description}]`."""
    name, seconds = payload["name"], payload["seconds"]
    if not importlib.util.find_spec("mcp"):
        raise ValueError("This Hermes was installed without MCP support. Install its `mcp` extra.")
    if issues := mcp_config.validate_mcp_server_entry(name, payload["entry"]):
        raise ValueError(f"Hermes refuses it: {'; '.join(issues)}")
    entry = mcp_config._resolve_mcp_server_config(payload["entry"])
    # One attempt is enough for a test: the client would try again and again, with pauses.
    vars(importlib.import_module("tools.mcp_tool"))["_MAX_INITIAL_CONNECT_RETRIES"] = 0
    client("_ensure_mcp_loop", "loop")()
    logged = ERRORS.stat().st_size if ERRORS.exists() else 0
    try:
        with suppress_interactive_oauth():
            return list(client("_run_on_mcp_loop", "loop")(tools_of(name, entry, seconds), timeout=seconds + 10))
    except BaseException as error:
        cause = mcp_config._unwrap_exception_group(error)
        if isinstance(cause, FileNotFoundError):
            raise ValueError(
                f"The command {entry.get('command')} was not found. Install it, or give its path."
            ) from None
        failure, said = str(cause) or type(cause).__name__, last_words(name, logged)
        raise ValueError(f"{failure}. It said: {said}" if said else failure) from None
    finally:
        client("_stop_mcp_loop_if_idle", "lifecycle")()
