"""Each chapter's exercises."""
