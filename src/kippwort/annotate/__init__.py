"""The annotation workbench: tasks for people's judgements, on a local page or in a spreadsheet."""

import kippwort.build  # noqa: F401  It names the missing extra.
