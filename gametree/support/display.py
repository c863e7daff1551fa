"""The hook by which an object draws itself in a notebook. It is the only import that points to a later folder."""


class Drawn:
    """A base for whatever a notebook should show as a picture."""

    __slots__ = ()

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        from ..render.picture import portrait

        return portrait(self).bundle()
