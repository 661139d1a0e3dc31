"""Sentences that are written once in English and translated when someone reads them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from gettext import NullTranslations


@dataclass(frozen=True)
class Text:
    """A message with `{placeholders}`, and their values. A value may be a `Text` too."""

    message: str
    values: Mapping[str, object] = field(default_factory=dict, hash=False)
    plural: str | None = None

    def render(self, translations: NullTranslations) -> str:
        if self.plural is None:
            pattern = translations.gettext(self.message)
        else:
            count = self.values["n"]
            assert isinstance(count, int)
            pattern = translations.ngettext(self.message, self.plural, abs(count))
        return pattern.format_map(
            {
                name: value.render(translations) if isinstance(value, Text) else value
                for name, value in self.values.items()
            }
        )

    def __str__(self) -> str:
        return self.render(NullTranslations())


def _(message: str, /, **values: object) -> Text:
    return Text(message, values)


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> Text:
    """A text whose form depends on a count, which fills `{n}`."""
    return Text(singular, {"n": n, **values}, plural)


def excerpt(value: object, limit: int = 40) -> str:
    """Someone's input, made safe to quote in a one-line message."""
    shown = "".join(char if char.isprintable() else " " for char in str(value)[: limit + 1])
    return shown if len(shown) <= limit else shown[:limit] + "…"
