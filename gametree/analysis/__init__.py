"""Questions about a tree or a game: the checked searches, their traces, the census, graphs and playouts."""
