"""Exports a larger model into a folder, with its inputs and XLA's results, and prints XLA's times on one thread."""

import json
import os
import sys
import time
from pathlib import Path

# XLA sizes its pools of threads by the cores that the process may use.
if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
os.environ["XLA_FLAGS"] = "--xla_cpu_multi_thread_eigen=false"

import jax
import jax.numpy as jnp
import numpy as np
from jax import export, lax

random = np.random.default_rng(1)


def weights(*shape):
    return (random.standard_normal(shape) / np.sqrt(np.prod(shape[:-1]))).astype(np.float32)


def transformer_layer(x, attention, up, down):
    query, key, value = ((jax.nn.standardize(x) @ each).reshape(len(x), 8, 64) for each in attention[:3])
    shares = jax.nn.softmax(jnp.einsum("the,she->hts", query, key) / 8)
    x = x + jnp.einsum("hts,she->the", shares, value).reshape(x.shape) @ attention[3]
    return x + jax.nn.gelu(jax.nn.standardize(x) @ up) @ down


def convolutions(x, *kernels):
    for kernel in kernels:
        x = jax.nn.relu(lax.conv_general_dilated(x, kernel, (1, 1), "SAME", dimension_numbers=("NHWC", "HWIO", "NHWC")))
        x = lax.reduce_window(x, -np.inf, lax.max, (1, 2, 2, 1), (1, 2, 2, 1), "VALID")
    return x.mean((1, 2))


MODELS = {
    "transformer layer": (transformer_layer, 10 * weights(128, 512), 2 * weights(4, 512, 512), weights(512, 2048), weights(2048, 512)),
    "convolutions": (convolutions, 100 * weights(4, 64, 64, 3), weights(3, 3, 3, 32), weights(3, 3, 32, 64), weights(3, 3, 64, 128)),
}


def milliseconds(function, inputs):
    started = time.perf_counter()
    function(*inputs).block_until_ready()
    return (time.perf_counter() - started) * 1000


folder = Path(sys.argv[1])
model, *arrays = MODELS[sys.argv[2]]
jitted, placed = jax.jit(model), jax.device_put(arrays)
(folder / "model.mlirbc").write_bytes(export.export(jitted)(*arrays).mlir_module_serialized)
for n, array in enumerate([*arrays, np.asarray(jitted(*placed))]):
    array.tofile(folder / f"{n}.f32")
times = [milliseconds(jitted, placed) for _ in range(int(sys.argv[3]))]
json.dump({"milliseconds": times, "shapes": [array.shape for array in arrays], "version": jax.__version__}, sys.stdout)
