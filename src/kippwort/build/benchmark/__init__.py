"""Scoring the analyser on public, human-labelled sets, and fitting the weights of `hostility`."""
