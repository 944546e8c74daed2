"""The annotation workbench: tasks for people's judgements, on a local page or in a spreadsheet."""
