from primeclimb.web._views import Scene, frame, opening, route, scenes  # noqa: F401  # TEMPORARY
