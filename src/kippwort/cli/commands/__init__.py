"""One module per command. Each has a Typer `app` and imports heavy code only when its command runs."""
