"""Scoring the analyser on public, human-labelled sets, and fitting the weights of `hostility`."""

import kippwort.build  # noqa: F401  It names the missing extra.
