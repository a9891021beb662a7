from __future__ import annotations

from numbers import Real
from typing import Any, SupportsFloat

from pydantic_core import CoreSchema, core_schema


class Score(dict[str, Any]):
    """``{"passed", "total", "percent"}``. Against a number it stands for its fraction, so a full score equals 1."""

    @property
    def passed(self) -> int:
        return int(self["passed"])

    @property
    def total(self) -> int:
        return int(self["total"])

    @property
    def percent(self) -> float:
        return float(self["percent"])

    def __float__(self) -> float:
        return self.passed / self.total

    def __bool__(self) -> bool:
        return self.passed > 0

    def __eq__(self, other: object) -> bool:
        return float(self) == float(other) if isinstance(other, Real) else super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __lt__(self, other: SupportsFloat) -> bool:
        return float(self) < float(other)

    def __le__(self, other: SupportsFloat) -> bool:
        return float(self) <= float(other)

    def __gt__(self, other: SupportsFloat) -> bool:
        return float(self) > float(other)

    def __ge__(self, other: SupportsFloat) -> bool:
        return float(self) >= float(other)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> CoreSchema:
        return core_schema.no_info_after_validator_function(cls, core_schema.dict_schema())
