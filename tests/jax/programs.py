"""Exports small programs with JAX, and writes each as JSON: its text, its artifact, its inputs and the results that XLA gives."""

import base64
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


def perceptron(x, *layers):
    for matrix, activation in zip(layers, (jax.nn.silu, jax.nn.elu, jax.nn.log_softmax)):
        x = activation(x @ matrix / 4)
    return x


def classifier(images, first, depthwise, dense):
    x = jax.nn.relu(jax.nn.standardize(convolve(images, first), (0, 1, 2)))
    x = lax.reduce_window(x, -np.inf, lax.max, (1, 3, 3, 1), (1, 2, 2, 1), "SAME")
    x = x + jax.nn.hard_swish(convolve(x, depthwise, feature_group_count=x.shape[-1]))
    x = lax.reduce_window(x, 0.0, lax.add, (1, 2, 2, 1), (1, 2, 2, 1), "VALID") / 4
    return x.reshape(len(x), -1) @ dense / 8


def adam_step(images, labels, *weights):
    def loss(weights):
        return -jnp.take_along_axis(jax.nn.log_softmax(classifier(images, *weights)), labels[:, None], 1).mean()

    value, gradients = jax.value_and_grad(loss)(weights)
    return value, jax.tree.map(lambda w, g: w - 0.01 * g / (jnp.sqrt(g * g) + 1e-2), weights, gradients)


def decoder(tokens, embedding, heads):
    x = embedding[tokens] + jnp.sin(jnp.arange(len(tokens), dtype=np.float32))[:, None]
    x = x + attention(jax.nn.standardize(x), heads / 3).reshape(x.shape)
    return jax.nn.standardize(x) @ embedding.T


def generate(tokens, embedding, heads):
    extend = lambda n, known: known.at[n].set(decoder(known, embedding, heads)[n - 1].argmax().astype(np.int32))
    return lax.fori_loop(2, len(tokens), extend, tokens)


def recurrent(weights, rows):
    def step(state, row):
        update, reset = jax.nn.sigmoid(jnp.concatenate([state, row]) @ weights[:2])
        state = update * state + (1 - update) * jnp.tanh(jnp.concatenate([reset * state, row]) @ weights[2])
        return state, state

    return (lax.scan(step, jnp.zeros(4, np.float32), rows, reverse=True)[1] ** 2).sum()


def choose_tokens(key, logits):
    best, places = lax.top_k(logits, 5)
    kept = jnp.where(jnp.cumsum(jax.nn.softmax(best), -1) - jax.nn.softmax(best) < 0.8, best, -np.inf)
    first, second = jax.random.split(jax.random.wrap_key_data(key))
    return jnp.take_along_axis(places, jax.random.categorical(first, kept)[:, None], 1), jax.random.bernoulli(second, 0.3, (9,))


special = jax.scipy.special
PROGRAMS = {
    "perceptron": (perceptron, floats(3, 20), floats(20, 17), floats(17, 33), floats(33, 5)),
    "classifier": (classifier, floats(2, 9, 8, 3), floats(3, 3, 3, 8), floats(3, 3, 1, 8), floats(32, 4)),
    "step of training": (adam_step, floats(2, 9, 8, 3), np.int32([3, 1]), floats(3, 3, 3, 8), floats(3, 3, 1, 8), floats(32, 4)),
    "gradient of a decoder": (jax.grad(lambda *x: jax.nn.logsumexp(decoder(*x)), (1, 2)), np.int32([3, 1, 3, 9]), floats(11, 8), floats(3, 8, 2, 4)),
    "generating": (generate, np.int32([4, 7, 0, 0, 0, 0]), floats(11, 8), floats(3, 8, 2, 4)),
    "gradient of a recurrent net": (jax.value_and_grad(recurrent, (0, 1)), floats(3, 7, 4), floats(6, 3)),
    "a key as an argument": (lambda key: jax.random.normal(key, (3,), np.float32), jax.random.key(3)),
    "sharding": (lambda x: lax.with_sharding_constraint(x * 2, jax.NamedSharding(jax.sharding.Mesh(jax.devices()[:1], "x"), jax.P("x"))), floats(4)),
    "approximate top": (lambda x: (lax.approx_max_k(x, 3), lax.approx_min_k(x, 2, 0)), floats(4, 30)),
    "more special functions": (lambda x: (special.i1e(15 * x), special.zeta(1.5 + x * x, x * x), special.polygamma(2, 2 * x)), floats(20).astype(np.float64)),
    "choosing tokens": (choose_tokens, np.uint32([5, 8]), floats(6, 40)),
    "long sums": (lambda x: (jnp.tile(x, (2000, 1000)).mean(), jnp.tile(x, (1, 2000)).sum(1)), floats(2, 3) + 5),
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
    is_key = jax.dtypes.issubdtype(array.dtype, jax.dtypes.prng_key)
    array = np.asarray(jax.random.key_data(array) if is_key else array)
    parts = np.stack([array.real, array.imag], -1) if array.dtype.kind == "c" else array.astype(np.uint8) if array.dtype == bool else array
    return {"shape": array.shape, "data": [str(number) for number in parts.ravel().tolist()], "isFloat": parts.dtype.kind == "f"}


def exported(name, function, *inputs):
    # For the CPU, JAX would call LAPACK in place of two ops, and would not write running totals as windows.
    platform = "tpu" if name in ("linear algebra", "running totals") else "cpu"
    jitted = jax.jit(function, keep_unused=True)
    artifact = export.export(jitted, platforms=[platform])(*inputs).mlir_module_serialized
    return {
        "name": name,
        "text": jitted.trace(*inputs).lower(lowering_platforms=(platform,)).as_text(),
        "artifact": base64.b64encode(artifact).decode(),
        "inputs": list(map(describe, inputs)),
        "outputs": list(map(describe, jax.tree.leaves(jitted(*inputs)))),
    }


if __name__ == "__main__":
    json.dump([exported(name, *program) for name, program in PROGRAMS.items()], sys.stdout)
