from primeclimb.web._views import situation as situation  # TEMPORARY
