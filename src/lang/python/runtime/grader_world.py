"""Randomness and the clock, made the same on every run of a case."""

from __future__ import annotations

import sys
import time

from grader_case import running

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

MASK = (1 << 64) - 1
# What `rand()` gives is below this.
TOP = 1 << 31
# As in `run/dice.rs`.
MULTIPLE = 720_720
# The grader tries every order of a list that is no longer than this.
FEW_CHOICES = 3


class World:
    def __init__(self) -> None:
        self.state = self.seed = 0
        self.fixed: list[bytes] = []
        self.elapsed = 0.0
        # A solution's probes are told of each number and its range.
        self.on_draw: Callable[[int, int], None] | None = None

    def start(self) -> None:
        self.state = self.seed = running[0].number("s")
        self.fixed = running[0].fields.get("d", [])
        if "numpy" in sys.modules:
            __import__("numpy.random").random.seed(self.seed % TOP)

    def roll(self, range_name: str) -> int:
        """The numbers that the case fixes, then SplitMix64, exactly as in `dice.rs`."""
        index = self.count(range_name)
        self.state = mixed = (self.state + 0x9E3779B97F4A7C15) & MASK
        mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & MASK
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & MASK
        if index < len(self.fixed):
            return int(self.fixed[index])
        return (mixed ^ (mixed >> 31)) >> 33

    def count(self, range_name: str) -> int:
        for case in running:
            case.note_range(range_name)
            case.draws += 1
            return case.draws - 1
        return 0

    def below(self, sides: int) -> int:
        """A steered number has the wanted draw both as its remainder and by its size.

        In another range only its size holds, as `randint(1, 100) <= 50` needs for a
        coin. The small numbers with which the grader looks for a wrong range, and
        those of a case that names no `sides`, are meant as remainders.
        """
        if sides >= TOP:
            return self.bits(sides.bit_length() + 31) % sides
        rolled = self.roll(str(sides))
        is_remainder = rolled < 1 << 16 or rolled % MULTIPLE < 16 or sides > 1 << 15
        side = rolled % sides if is_remainder else rolled * sides // TOP
        if self.on_draw:
            self.on_draw(side, sides)
        return side

    def fraction(self) -> float:
        rolled = self.roll("fractions")
        if self.on_draw:
            self.on_draw(rolled, 0)
        return rolled / TOP

    def bits(self, count: int) -> int:
        whole = 0
        for left in range(count, 0, -30):
            whole = whole << min(left, 30) | self.below(1 << min(left, 30))
        return whole

    def now(self) -> float:
        """The clock starts from the seed, and ticks when it is read."""
        self.elapsed += 0.001
        return 1_700_000_000 + self.seed % 100_000 * 7919 + self.elapsed

    def sleep(self, seconds: float) -> None:
        self.elapsed += seconds


world = World()


def fix_clock() -> None:
    for name in ("time", "monotonic", "perf_counter"):
        setattr(time, name, world.now)
        setattr(time, name + "_ns", lambda: int(world.now() * 1e9))
    vars(time).update(sleep=world.sleep)


def note_order(items: Sequence[object], most_tried: int) -> None:
    """What is drawn from a list turns on its order, unless it only counts up or down."""
    shown = items[:100] if isinstance(items, (list, tuple, str)) else ()
    numbers = [it for it in shown if isinstance(it, int)]
    steps = {b - a for a, b in zip(numbers, numbers[1:])}  # noqa: RUF007
    counts = len(numbers) == len(shown) and steps in ({1}, {-1})
    if len(shown) > most_tried and not counts:
        plain = [it for it in shown if isinstance(it, (int, str, tuple))]
        for case in running:
            case.note_range(f"list {len(items)} {plain}".lower())


def steer_random() -> None:
    """Every generator of `random` and `secrets` draws the case's numbers.

    Where a case fixes none, one that the program has seeded itself gives Python's own.
    """
    import random

    real: Any = {name: getattr(random.Random, name) for name in dir(random.Random)}

    def is_seeded(generator: Any) -> bool:
        return bool(vars(generator).get("_is_seeded"))

    def seed(self: Any, a: Any = None, version: int = 2) -> None:
        real["seed"](self, a, version)
        self._is_seeded = a is not None and not world.fixed and not world.on_draw
        for case in running if self._is_seeded else ():
            case.note_range(f"seed {a!r}")

    def below(self: Any, sides: int) -> int:
        if is_seeded(self) or sides == 0:
            return int(real["_randbelow"](self, sides))
        return world.below(sides)

    def fraction(self: Any) -> float:
        if not is_seeded(self):
            return world.fraction()
        world.count("fractions")
        return float(real["random"](self))

    def bits(self: Any, k: int) -> int:
        if not is_seeded(self):
            return world.bits(k)
        world.count(f"{k} bits")
        return int(real["getrandbits"](self, k))

    def from_list(name: str, most_tried: int) -> Callable[..., Any]:
        def draw(self: Any, *args: Any, **named: Any) -> Any:
            note_order(args[0] if args else (), most_tried)
            return real[name](self, *args, **named)

        return draw

    steered: dict[str, Any] = {
        "seed": seed,
        "_randbelow": below,
        "random": fraction,
        "getrandbits": bits,
        "choice": from_list("choice", FEW_CHOICES),
        "choices": from_list("choices", FEW_CHOICES),
        "sample": from_list("sample", 0),
        "shuffle": from_list("shuffle", 0),
    }
    for name, method in steered.items():
        setattr(random.Random, name, method)
        if name != "seed":
            setattr(random.SystemRandom, name, method)
        if hasattr(random, name):
            setattr(random, name, getattr(vars(random)["_inst"], name))
