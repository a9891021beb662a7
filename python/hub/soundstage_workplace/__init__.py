"""Soundstage's task set, under the name of its package on the Environments Hub."""

from soundstage.adapters.verifiers import SoundstageEnv, SoundstageHarness, SoundstageTaskset

__all__ = ["SoundstageEnv", "SoundstageHarness", "SoundstageTaskset"]
