"""The exercises that ask for code: for each, its cases, its reference and the slips that are made in it."""
