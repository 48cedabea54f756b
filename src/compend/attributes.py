"""Attributes that are worked out once, or are both a method and an option."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, cast

__all__ = ["also_an_option", "cached_property"]

Method = TypeVar("Method", bound=Callable[..., Any])

if TYPE_CHECKING:
    from functools import cached_property  # noqa: TID251
else:

    class cached_property:
        """As in `functools`, but without the lock that it takes in Python 3.11, which is slow."""

        def __init__(self, find: Callable[[Any], Any]) -> None:
            self._find, self._name, self.__doc__ = find, find.__name__, find.__doc__

        def __get__(self, instance: object, owner: type | None = None) -> Any:
            if instance is None:
                return self
            found = instance.__dict__[self._name] = self._find(instance)
            return found


def also_an_option(*, default: str) -> Callable[[Method], Method]:
    """Keep a method from being hidden by a dataclass's field of the same name, which holds a str.

    The attribute is that str, so that `==`, `repr` and `replace` see the option. Calling it calls
    the method.
    """
    return lambda method: cast(Any, _Attribute(method, default))


class _CallableText(str):
    method: Callable[..., Any]

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self.method(*arguments, **keywords)


class _Attribute:
    def __init__(self, method: Callable[..., Any], default: str) -> None:
        self._method, self._default = method, default

    def __set__(self, instance: object, value: object) -> None:
        # `replace` passes another instance's, whose method must not come along.
        vars(instance)[self._method.__name__] = self._default if value is None else str(value)

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        if instance is None:
            return self._method
        text = _CallableText(vars(instance)[self._method.__name__])
        text.method, text.__doc__ = self._method.__get__(instance), self._method.__doc__
        return text
