"""Exports small programs with JAX, and writes each as JSON with its inputs and the results that XLA gives."""

import json
import sys

import jax
import jax.numpy as jnp
import numpy as np
from jax import export, lax

jax.config.update("jax_enable_x64", True)
random = np.random.default_rng(1)


def floats(*shape):
    return random.standard_normal(shape).astype(np.float32)


def complexes(*shape):
    return floats(*shape) + 1j * floats(*shape)


def integers(*shape, dtype=np.int32, below=100):
    return random.integers(0 if np.dtype(dtype).kind == "u" else -below, below, shape).astype(dtype)


def pool(x):
    return lax.reduce_window(x, -np.inf, lax.max, (1, 3, 2), (1, 2, 2), "SAME")


def convolve(x, kernel, **options):
    layout = ("NHWC", "HWIO", "NHWC")
    return lax.conv_general_dilated(x, kernel, **{"window_strides": (1, 1), "padding": "SAME", "dimension_numbers": layout, **options})


def attention(x, weights):
    query, key, value = jnp.einsum("td,cdhe->cthe", x, weights)
    scores = jnp.where(jnp.tri(len(x), dtype=bool), jnp.einsum("the,she->hts", query, key), -1e9)
    return jax.nn.gelu(jnp.einsum("hts,she->the", jax.nn.softmax(scores), value), approximate=False)


def collatz(n):
    step = lambda state: (lax.cond(state[0] % 2 == 0, lambda k: k // 2, lambda k: 3 * k + 1, state[0]), state[1] + 1)
    return lax.while_loop(lambda state: state[0] != 1, step, (n, 0))


def solve_every_way(a, b):
    ways = [(left, lower, mode) for left in (True, False) for lower in (True, False) for mode in range(3)]
    solve = lambda left, lower, mode: lax.linalg.triangular_solve(
        a, b, left_side=left, lower=lower, transpose_a=mode > 0, conjugate_a=mode > 1, unit_diagonal=left and lower
    )
    return [solve(*way) for way in ways]


def generate_bits(state):
    kinds = [((3, 5), np.uint32), ((3, 4), np.uint32), ((5,), np.uint64), ((), np.uint32)]
    algorithms = (lax.RandomAlgorithm.RNG_THREE_FRY, lax.RandomAlgorithm.RNG_PHILOX)
    return [lax.rng_bit_generator(state, *kind, algorithm=algorithm) for kind in kinds for algorithm in algorithms]


def sample(seed):
    key = jax.random.key(seed)
    return jax.random.normal(key, (7,), np.float32), jax.random.uniform(key, (3,)), jax.random.permutation(key, 9)


special = jax.scipy.special
PROGRAMS = {
    "attention": (attention, floats(5, 6), floats(3, 6, 2, 4)),
    "gradient of attention": (jax.grad(lambda w, x: attention(x, w).sum()), floats(3, 6, 2, 4), floats(5, 6)),
    "products": (lambda a, b, v: (a @ b, a @ v, v @ v, jnp.outer(v, v), jnp.tensordot(a, a, 3)), floats(2, 3, 4), floats(4, 5), floats(4)),
    "narrow products": (lambda a, b: lax.dot(a, b, preferred_element_type=np.int32), integers(3, 9, dtype=np.int8), integers(9, 2, dtype=np.int8)),
    "strided convolution": (lambda x, k: convolve(x, k, window_strides=(2, 3), rhs_dilation=(2, 1)), floats(2, 7, 8, 3), floats(3, 2, 3, 4)),
    "convolution with one place": (lambda x, k: convolve(x, k, window_strides=(3, 3), padding="VALID"), floats(1, 4, 5, 2), floats(3, 3, 2, 1)),
    "transposed convolution": (lambda x, k: convolve(x, k, lhs_dilation=(2, 2), padding=((1, -1), (-2, 2))), floats(1, 4, 4, 2), floats(2, 2, 2, 3)),
    "gradients of grouped convolution": (jax.grad(lambda x, k: (convolve(x, k, feature_group_count=2) ** 2).sum(), (0, 1)), floats(2, 4, 4, 4), floats(3, 3, 2, 6)),
    "channels first": (lambda x, k: lax.conv(x, k, (1,), "SAME"), floats(2, 3, 6), floats(4, 3, 2)),
    "pooling and its gradient": (jax.value_and_grad(lambda x: (pool(x) ** 2).sum()), floats(2, 5, 5)),
    "dilated window": (lambda x: lax.reduce_window(x, 0.0, lax.add, (2, 2), (1, 2), ((1, 0), (0, 2)), (2, 1), (1, 3)), floats(3, 6)),
    "running totals": (lambda x: (jnp.cumsum(x, 1), lax.cummax(x, 0, reverse=True), lax.cumlogsumexp(x, 2)), floats(3, 5, 2)),
    "extremes": (lambda x: (x.argmax(1), x.argmin(), x.max((0, 2)), x.var(2), (x > 0).all(0)), floats(3, 4, 5)),
    "sorting": (lambda x: (jnp.sort(x, 0), jnp.argsort(x), lax.top_k(x, 4), jnp.median(x)), integers(5, 37, below=9)),
    "searching": (lambda x, y: (jnp.searchsorted(jnp.sort(x), y), jnp.unique(jnp.round(x), size=4)), floats(11), floats(4)),
    "gathering": (lambda x, i: (x[i], x[:, i, 1:], jnp.take_along_axis(x, i[:, None, None], 1), jax.vmap(lambda r, n: r[n])(x, i)), floats(4, 5, 3), integers(4, below=4)),
    "scattering": (lambda x, i: (x.at[i].add(1), x.at[:, i].max(0.5), jax.vmap(lambda r, n: r.at[n].set(7))(x, i), jnp.bincount(i, length=3)), floats(4, 5), integers(4, below=7)),
    "rearranging": (lambda x: (x.T.reshape(4, 6), x[::-1, 1::2], jnp.roll(x, 1, 2), jnp.tile(x[0], (2, 1)), lax.pad(x, np.float32(9), [(1, -1, 1), (-2, 1, 2), (0, 0, 0)])), floats(2, 3, 4)),
    "nothing": (lambda x: (x.sum(0), x.T @ x, jnp.sort(x, 0), jnp.pad(x, 1)), floats(0, 3)),
    "scan": (lambda x: lax.scan(lambda state, row: ((jnp.tanh(state[1] + row), state[0]), state[0].sum()), (x[0], x[1]), x), floats(4, 3)),
    "loop and branches": (lambda n: (collatz(n), lax.switch(n, [jnp.negative, jnp.square], n)), np.int32(27)),
    "unsigned integers": (lambda x, y: (x // (y | 1), x > y, jnp.maximum(-x, y), x**3, x.astype(np.float32), lax.clz(x), x >> y), integers(9, dtype=np.uint8, below=256), integers(9, dtype=np.uint8, below=9)),
    "bit casts": (lambda x: (lax.bitcast_convert_type(x, np.uint8), lax.bitcast_convert_type(x, np.int64), lax.reduce_precision(x, 3, 2), jnp.nextafter(x, 0)), floats(3, 2)),
    "half precision": (lambda x: [(x.astype(t) * 3 + 1).astype(t).astype(np.float32) for t in (np.float16, jnp.bfloat16, jnp.float8_e4m3fn)], integers(6, below=4)),
    "complex numbers": (lambda z: [f(z) for f in (jnp.exp, jnp.sqrt, jnp.abs, jnp.conj, jnp.sign, jnp.arcsin, jnp.arccosh, jnp.arctan, jnp.sinh)], complexes(6)),
    "special functions": (lambda x: (special.erfinv(jnp.tanh(3 * x)), special.gammaln(9 * x), special.digamma(9 * x), special.erfc(x), jnp.arcsinh(x)), floats(30).astype(np.float64)),
    "Fourier transforms": (lambda x, z: (jnp.fft.rfft2(x), jnp.fft.irfft2(jnp.fft.rfft2(x), x.shape[1:]), jnp.fft.fft(z), jnp.fft.ifftn(z)), floats(2, 6, 7), complexes(5, 12)),
    "linear algebra": (lambda a, b: (jnp.linalg.cholesky(a @ a.conj().mT), solve_every_way(a, b)), complexes(2, 3, 3) + 4 * np.eye(3, dtype=np.float32), complexes(2, 3, 3)),
    "random numbers": (sample, np.uint32(7)),
    "random bits": (generate_bits, integers(4, dtype=np.uint32)),
}


def describe(array):
    array = np.asarray(array)
    parts = np.stack([array.real, array.imag], -1) if array.dtype.kind == "c" else array.astype(np.uint8) if array.dtype == bool else array
    return {"shape": array.shape, "data": [str(number) for number in parts.ravel().tolist()], "isFloat": parts.dtype.kind == "f"}


def exported(name, function, *inputs):
    # For the CPU, JAX would call LAPACK in place of two ops, and would not write running totals as windows.
    platform = "tpu" if name in ("linear algebra", "running totals") else "cpu"
    text = export.export(jax.jit(function), platforms=[platform])(*inputs).mlir_module()
    outputs = jax.tree.leaves(jax.jit(function)(*inputs))
    return {"name": name, "text": text, "inputs": list(map(describe, inputs)), "outputs": list(map(describe, outputs))}


json.dump([exported(name, *program) for name, program in PROGRAMS.items()], sys.stdout)
