"""The REST API. Each feature adds its routes as `router` in an api.py of its own."""
