"""A module for each command. They import heavy things late, so that `--help` stays quick."""
