"""`python -m gametree` is the `gametree` command."""

import sys

from .cli import main

sys.exit(main())
