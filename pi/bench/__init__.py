"""The measurements behind `garden-heist bench`."""

from collections.abc import Mapping
from typing import Any

Figures = Mapping[str, Any]
