"""`python -m grass_addon` is the `grass` command."""

import sys

from .cli import main

sys.exit(main())
