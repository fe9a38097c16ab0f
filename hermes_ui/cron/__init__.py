"""Scheduled jobs: their schedules, runs and calendar."""

from ..core import Feature
from .jobs import create_job, delete_job, list_jobs
from .routes import ROUTES

FEATURE = Feature(routes=ROUTES)

__all__ = ["FEATURE", "create_job", "delete_job", "list_jobs"]
