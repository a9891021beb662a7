"""The task set ``soundstage-tasks``: verifiers finds one by the name of a top-level package."""

from soundstage.adapters.verifiers import SoundstageEnv, SoundstageHarness, SoundstageTaskset

__all__ = ["SoundstageEnv", "SoundstageHarness", "SoundstageTaskset"]
