"""The cases of the suite `sweep`. Each file but case.py has a list of them, `CASES`."""
