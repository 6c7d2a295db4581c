"""The lowest layer: what every app may use. Nothing here has a model or imports an app."""
