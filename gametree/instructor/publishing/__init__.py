"""The chapters as lecture slides and as a web site, both from one run of each."""
