"""Game trees: read or grow them, label them, count them and draw them.

import gametree as gt
gt.label("[[3, 12, 8], [2, 4, 6], [14, 5, 2]]").value

`__init__.pyi` lists the public names. To see how it all works, start with `core`.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
