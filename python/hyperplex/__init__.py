import typing

from hyperplex._files import *
from hyperplex._measures import *
from hyperplex._models import *
from hyperplex._native import VERSION as __version__  # noqa: F401
from hyperplex._studies import *
from hyperplex._uses import *
from hyperplex.analysis import *
from hyperplex.maps import *
from hyperplex.networks import *
from hyperplex.results import *
from hyperplex.tables import *

# Each module lists its own public names. Type checkers follow the imports, and would misread a computed list.
if not typing.TYPE_CHECKING:
    __all__ = sorted(name for name, value in globals().items() if callable(value))
