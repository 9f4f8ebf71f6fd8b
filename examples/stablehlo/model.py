"""Trains a small network to tell whether a point lies in the unit circle, and exports it as model.mlirbc."""

from pathlib import Path

import jax
import jax.numpy as jnp
from jax import export

# Locations then have the names of files without their folders.
jax.config.update("jax_hlo_source_file_canonicalization_regex", ".*/")


def score(weights, points):
    hidden, bias, output, offset = weights
    return jnp.tanh(points @ hidden + bias) @ output + offset


@jax.jit
def improve(weights, points):
    signs = jnp.where(jnp.linalg.norm(points, axis=1) < 1, 1, -1)
    gradients = jax.grad(lambda weights: jax.nn.softplus(-signs * score(weights, points)).mean())(weights)
    return [each - gradient for each, gradient in zip(weights, gradients)]


keys = jax.random.split(jax.random.key(0), 5)
weights = [jax.random.normal(key, shape) for key, shape in zip(keys, [(2, 8), (8,), (8,), ()])]
samples = jax.random.uniform(keys[4], (512, 2), minval=-2, maxval=2)
for _ in range(500):
    weights = improve(weights, samples)


@jax.jit
def inside(points):
    return jax.nn.sigmoid(score(weights, points))


points = jnp.array([[0, 0], [0.5, -0.5], [1, 1]])
Path(__file__).with_name("model.mlirbc").write_bytes(export.export(inside)(points).mlir_module_serialized)
print(inside(points))
