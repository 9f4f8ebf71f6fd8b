"""Takes a JSON list of programs, and prints each as JAX does or runs it under XLA."""

import json
import sys

import jax
import numpy as np
from jax._src.interpreters import mlir
from jaxlib.mlir import ir


def printed(text):
    with mlir.make_ir_context():
        try:
            module = ir.Module.parse(text).operation
        except ir.MLIRError:
            return {"custom": "", "generic": ""}
        return {"custom": module.get_asm(), "generic": module.get_asm(print_generic_op_form=True)}


def run(program):
    """Its inputs are all of `f32`."""
    device = jax.devices("cpu")[0]
    inputs = [jax.device_put(np.float32(each["data"]).reshape(each["shape"]), device) for each in program["inputs"]]
    outputs = device.client.compile_and_load(program["text"], [device]).execute(inputs)
    return [[str(number) for number in np.asarray(output).astype(np.float64).ravel().tolist()] for output in outputs]


jax.config.update("jax_enable_x64", True)
json.dump(list(map({"print": printed, "run": run}[sys.argv[1]], json.load(sys.stdin))), sys.stdout)
