#!/usr/bin/env python3
"""Start Hermes UI from a checkout."""

import sys

from hermes_ui.launch import main

if __name__ == "__main__":
    sys.exit(main())
