# SPDX-License-Identifier: GPL-3.0-or-later
"""Game Grass: model, scatter, preview and export grass for games. Importable without bpy."""


def register() -> None:
    from .ui import registration

    registration.register()


def unregister() -> None:
    from .ui import registration

    registration.unregister()
