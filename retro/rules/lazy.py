"""Long lists of actions whose items are made only when asked for."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar, final, overload

T = TypeVar("T")


@final
class Lazy(Sequence[T]):
    """A sequence of a given length whose items a function makes from their index."""

    def __init__(self, length: int, item: Callable[[int], T]) -> None:
        self._indexes = range(length)
        self._item = item

    def __len__(self) -> int:
        return len(self._indexes)

    @overload
    def __getitem__(self, index: int) -> T: ...

    @overload
    def __getitem__(self, index: slice) -> list[T]: ...

    def __getitem__(self, index: int | slice) -> T | list[T]:
        indexes = self._indexes[index]
        return self._item(indexes) if isinstance(indexes, int) else [self._item(n) for n in indexes]

    def __iter__(self) -> Iterator[T]:
        return map(self._item, self._indexes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)


def joined(parts: Iterable[Sequence[T]]) -> Sequence[T]:
    """Join sequences end to end, as a plain list unless a part is lazy."""
    groups = list(parts)
    if Lazy not in map(type, groups):
        items: list[T] = []
        for group in groups:
            items += group
        return items

    def item(n: int) -> T:
        for group in groups:
            if n < len(group):
                break
            n -= len(group)
        return group[n]

    return Lazy(sum(map(len, groups)), item)
