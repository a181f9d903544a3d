"""Reverse-mode automatic differentiation over arrays.

Arithmetic on a `Node` records how its result was made. `gradients` then walks that
record backwards, applying the chain rule. Anything that is not a Node is a constant.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np

from helpers.devices import Array, library_of

Value: TypeAlias = Any  # a Node, an array or a number
Rule: TypeAlias = Callable[[Array], Array]  # a result's gradient -> an input's share


class Node:
    """A value, with each Node it was made from and the rule for passing back to it."""

    __array_ufunc__ = None  # makes `array * node` come to us, and not to NumPy

    def __init__(self, value: Array, inputs: Sequence[tuple["Node", Rule]] = ()):
        self.value = as_floats(value)
        self.inputs = inputs

    def __add__(self, other: Value) -> Value:
        return add(self, other)

    def __mul__(self, other: Value) -> Value:
        return multiply(self, other)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Value:
        return self * -1.0

    def __sub__(self, other: Value) -> Value:
        return self + multiply(other, -1.0)

    def __rsub__(self, other: Value) -> Value:
        return -self + other

    def __truediv__(self, other: Value) -> Value:
        return self * power(other, -1.0)

    def __rtruediv__(self, other: Value) -> Value:
        return self**-1.0 * other

    def __pow__(self, exponent: float) -> Value:
        return power(self, exponent)

    def __matmul__(self, other: Value) -> Value:
        return matmul(self, other)

    def __rmatmul__(self, other: Value) -> Value:
        return matmul(other, self)


def record(result: Array, *inputs: tuple[Value, Rule]) -> Value:
    """The result of an operation: a Node if any input is one, or else a constant."""
    nodes = [(source, rule) for source, rule in inputs if isinstance(source, Node)]
    return Node(result, nodes) if nodes else result


def gradients(output: Node, nodes: Sequence[Node]) -> list[Array]:
    """The gradient of the single number `output` with respect to each of `nodes`."""
    if not isinstance(output, Node) or output.value.size != 1:
        raise ValueError("output must be one number made from Nodes: take a total.")
    xp = library_of(output.value)
    gradient = {output: xp.ones_like(output.value)}
    for node in backward_order(output):
        for source, rule in node.inputs:
            share = unbroadcast(rule(gradient[node]), source.value.shape)
            # A node that is used twice gets two shares, and they add up.
            gradient[source] = gradient[source] + share if source in gradient else share
    return [gradient[n] if n in gradient else xp.zeros_like(n.value) for n in nodes]


def backward_order(output: Node) -> list[Node]:
    """Every node behind `output`, each one after all the nodes that use it."""
    uses, found = {output: 0}, [output]
    for node in found:  # loops over growing lists, as recursion fails on deep graphs
        for source, _ in node.inputs:
            if source not in uses:
                found.append(source)
            uses[source] = uses.get(source, 0) + 1
    order = [output]
    for node in order:
        for source, _ in node.inputs:
            uses[source] -= 1
            if uses[source] == 0:
                order.append(source)
    return order


def unbroadcast(g: Array, shape: tuple[int, ...]) -> Array:
    """Broadcasting uses an entry many times. Add its shares, to restore `shape`."""
    if g.shape == shape:
        return g
    xp, padded = library_of(g), (1,) * (g.ndim - len(shape)) + shape
    axes = tuple(axis for axis, length in enumerate(padded) if length == 1)
    return xp.reshape(xp.sum(g, axis=axes), shape)


def add(a: Value, b: Value) -> Value:
    u, v = values(a, b)
    return record(u + v, (a, lambda g: g), (b, lambda g: g))


def multiply(a: Value, b: Value) -> Value:
    u, v = values(a, b)
    return record(u * v, (a, lambda g: g * v), (b, lambda g: g * u))


def matmul(a: Value, b: Value) -> Value:
    """The product of two matrices, or of a matrix and a vector."""
    U, V = values(a, b)
    if V.ndim == 1:  # treat it as a matrix of one column
        return reshape(matmul(a, reshape(b, (-1, 1))), U.shape[:-1])
    if U.ndim == 1:
        return total(matmul(reshape(a, (1, -1)), b), axis=-2)
    return record(U @ V, (a, lambda g: g @ V.mT), (b, lambda g: U.mT @ g))


def power(a: Value, p: float) -> Value:
    (u,) = values(a)
    return record(u**p, (a, lambda g: g * p * u ** (p - 1 if p else 0)))


def exp(a: Value) -> Value:
    (u,) = values(a)
    y = library_of(u).exp(u)
    return record(y, (a, lambda g: g * y))


def log(a: Value) -> Value:
    (u,) = values(a)
    return record(library_of(u).log(u), (a, lambda g: g / u))


def tanh(a: Value) -> Value:
    (u,) = values(a)
    y = library_of(u).tanh(u)
    return record(y, (a, lambda g: g * (1 - y * y)))


def sigmoid(a: Value) -> Value:
    (u,) = values(a)
    xp = library_of(u)
    e = xp.exp(-xp.abs(u))  # exp(-u) would overflow for very negative u
    y = xp.where(u >= 0, 1.0, e) / (1 + e)
    return record(y, (a, lambda g: g * e / (1 + e) ** 2))  # this is y(1 − y)


def relu(a: Value) -> Value:
    (u,) = values(a)
    y = library_of(u).maximum(u, 0.0)
    return record(y, (a, lambda g: g * (u > 0)))


def reshape(a: Value, shape: tuple[int, ...]) -> Value:
    (u,) = values(a)
    xp = library_of(u)
    return record(xp.reshape(u, shape), (a, lambda g: xp.reshape(g, u.shape)))


def total(a: Value, axis: int | None = None) -> Value:
    """The sum of all entries, or the sums along one axis."""
    (u,) = values(a)
    xp = library_of(u)

    def spread(g: Array) -> Array:
        return xp.zeros_like(u) + (g if axis is None else xp.expand_dims(g, axis=axis))

    return record(xp.sum(u, axis=axis), (a, spread))


def mean(a: Value) -> Value:
    """The mean of all entries."""
    return total(a) / values(a)[0].size


def values(*operands: Value) -> list[Array]:
    """The arrays inside `operands`. If any is on a GPU, the others join it there."""
    arrays = [a.value if isinstance(a, Node) else as_floats(a) for a in operands]
    for xp in map(library_of, arrays):
        if xp is not np:
            return [xp.asarray(array) for array in arrays]
    return arrays


def as_floats(value: Array) -> Array:
    xp = library_of(value)
    return xp.asarray(value, dtype=xp.float64)
