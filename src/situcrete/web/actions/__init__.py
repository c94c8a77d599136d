"""What the page's forms do.

Each action changes the project as the user saw it, and returns the change in words for the history,
which adds the part's name.
It may also turn the visit to the screen that comes next.
"""

from situcrete.web.actions import cells, files, parts, settings

ACTIONS = {action.__name__: action for module in (cells, files, parts, settings) for action in module.ACTIONS}
"""By the name that a form gives as `do`."""
