"""A job's Python function shows each of its options, from the one declaration in its settings."""

import inspect
import textwrap
from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeVar

from situcrete.core.notices import name_settings
from situcrete.core.settings import Option, options_of
from situcrete.jobs.job import FOR_THE_REPORT, Job

Function = TypeVar("Function", bound=Callable[..., Any])

_FILES = ("FilePath | None", "Sequence[FilePath] | FilePath | None")


class _Annotation(str):
    """Shown in a signature without quotation marks."""

    def __repr__(self) -> str:
        return str(self)


def with_options(job: Job) -> Callable[[Function], Function]:
    """Spell out a function's `**options` in its signature and docstring. `__init__.pyi` is made from both."""

    def spell_out(function: Function) -> Function:
        signature, options = inspect.signature(function), options_of(job.settings)
        own = [given for given in signature.parameters.values() if given.kind is not given.VAR_KEYWORD]
        keyword = partial(inspect.Parameter, kind=inspect.Parameter.KEYWORD_ONLY)
        parameters = [
            *own,
            *(
                keyword(name, default=option.default, annotation=_accepted(option))
                for name, option in options.items()
                if name not in signature.parameters
            ),
            *(keyword(file.name, default=None, annotation=_FILES[file.many]) for file in FOR_THE_REPORT),
        ]
        function.__dict__["__signature__"] = signature.replace(
            parameters=[given.replace(annotation=_Annotation(given.annotation)) for given in parameters],
            return_annotation=_Annotation(signature.return_annotation),
        )
        # The job's inputs come first in the function, and in the same order.
        files = [given.name for given in own if given.name not in options]
        meanings = [
            *((name, file.help) for name, file in zip(files, job.inputs, strict=True)),
            *(
                (name, option.help + f" In {option.unit}." * bool(option.unit))
                for name, option in options.items()
            ),
            *((file.name, file.help) for file in FOR_THE_REPORT),
        ]
        entries = (f"{name}\n{_indented(text)}" for name, text in meanings)
        function.__doc__ = "\n".join(
            [inspect.getdoc(function) or job.summary, "", "Other Parameters", "----------------", *entries]
        )
        function.__dict__["job"] = job
        return function

    return spell_out


@cache  # most options are common to every job
def _indented(text: str) -> str:
    return textwrap.fill(name_settings(text, str), 100, initial_indent="    ", subsequent_indent="    ")


def _accepted(option: Option) -> str:
    """The types that `Option.parse` takes."""
    numbers = [int(choice) for choice in option.choices if choice.isdigit()]
    item = f"Literal{[*option.choices, *numbers]}" if option.choices else option.kind.__name__
    types = [item, "str"] if option.unit else [item]
    if option.many:
        pairs = ["Mapping[str, str | float]"] if option.separator == "\n" else []
        types = [f"Iterable[{' | '.join(types)}]", *pairs, *(["float"] if item == "float" else []), "str"]
    return " | ".join([*types, "None"] if option.default is None or option.many else types)
