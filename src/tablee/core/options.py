"""The options that a game declares, from which forms and checks are both made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tablee.core.errors import InvalidOption
from tablee.core.text import Text, _, excerpt

Value = str | int | bool


@dataclass(frozen=True)
class Option:
    name: str
    default: Value
    choices: Sequence[Value]
    label: Text
    choice_labels: Mapping[Value, Text] = field(default_factory=dict)

    def check(self, value: object) -> Value:
        # The type matters: to Python, True == 1 == 1.0.
        for choice in self.choices:
            if type(choice) is type(value) and choice == value:
                return choice
        raise InvalidOption(
            _(
                "The option {name} cannot be {value}. Choose from: {choices}.",
                name=self.name,
                value=excerpt(repr(value)),
                choices=self._listed_choices(),
            )
        )

    def parse(self, text: str) -> Value:
        """The choice that someone typed, as on a command line."""
        spellings = {str(choice).lower(): choice for choice in self.choices}
        return self.check(spellings.get(text.strip().lower(), text))

    def _listed_choices(self) -> str:
        if isinstance(self.choices, range):
            return f"{self.choices[0]}–{self.choices[-1]}"
        return ", ".join(map(str, self.choices))


@dataclass(frozen=True)
class Preset:
    """A well-known way to play. Presets are offered first, and only they can be rated."""

    name: str
    label: Text
    description: Text
    options: Mapping[str, Value] = field(default_factory=dict)


def find_option(declared: Sequence[Option], name: str) -> Option:
    for option in declared:
        if option.name == name:
            return option
    raise InvalidOption(
        _(
            "This game has no option “{name}”. Its options are: {choices}.",
            name=excerpt(name),
            choices=", ".join(option.name for option in declared) or "—",
        )
    )


def resolve_options(declared: Sequence[Option], given: Mapping[str, object]) -> dict[str, Value]:
    """Every option's value: the one given, once checked, or else its default."""
    defaults = {option.name: option.default for option in declared}
    return defaults | {name: find_option(declared, name).check(given[name]) for name in given}
