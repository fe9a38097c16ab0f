"""HTTP on the standard library. Nothing here knows of Hermes."""

from .reply import Json, Reply, attachment, encoded, error_reply, file_reply, json_reply, long_json_reply
from .request import Request
from .router import Caller, Route
from .sse import sse_frame, sse_reply

__all__ = [
    "Caller",
    "Json",
    "Reply",
    "Request",
    "Route",
    "attachment",
    "encoded",
    "error_reply",
    "file_reply",
    "json_reply",
    "long_json_reply",
    "sse_frame",
    "sse_reply",
]
