"""What the UI keeps on disk."""

from .database import Database, read_only
from .files import DRAFT, draft_in, exists, file_stamp, read_end, read_record, write_atomic
from .moving import erase, relocate, taken
from .repair import set_aside

__all__ = [
    "DRAFT",
    "Database",
    "draft_in",
    "erase",
    "exists",
    "file_stamp",
    "read_end",
    "read_only",
    "read_record",
    "relocate",
    "set_aside",
    "taken",
    "write_atomic",
]
