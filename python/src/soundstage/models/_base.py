from __future__ import annotations

from collections.abc import KeysView
from typing import Any

from pydantic import BaseModel, ConfigDict


class Reply(BaseModel):
    """Fields are spelt as on the wire, and can be read as attributes or as keys. Unknown ones are kept."""

    model_config = ConfigDict(extra="allow", defer_build=True)

    # Otherwise pytest would try to collect the models whose names begin with "Test".
    __test__ = False

    def keys(self) -> KeysView[str]:
        return {**self.__dict__, **(self.model_extra or {})}.keys()

    def __contains__(self, name: object) -> bool:
        return name in self.keys()

    def __getitem__(self, name: str) -> Any:
        if name not in self:
            raise KeyError(name)
        return getattr(self, name)

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self else default  # noqa: SIM401
