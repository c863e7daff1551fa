"""Each chapter's exercises. The registry finds a module by its name, `chNN_title`, and calls its `exercises()`.

The cases, references and known slips of the exercises that ask for code are in `code`.
"""
