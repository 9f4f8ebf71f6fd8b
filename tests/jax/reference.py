"""Takes a JSON list of programs, and prints each as JAX does, writes its bytecode again or runs it under XLA."""

import base64
import io
import json
import sys

import jax
import numpy as np
from jax._src.interpreters import mlir
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo


def printed(text):
    with mlir.make_ir_context():
        try:
            module = ir.Module.parse(text).operation
        except ir.MLIRError:
            return {"custom": "", "generic": ""}
        return {"custom": module.get_asm(), "generic": module.get_asm(print_generic_op_form=True)}


def rewritten(encoded):
    """Reads bytecode and writes it again, both in base 64."""
    written = io.BytesIO()
    with mlir.make_ir_context():
        ir.Module.parse(base64.b64decode(encoded)).operation.write_bytecode(written)
    return base64.b64encode(written.getvalue()).decode()


def numbers(array):
    """A complex number is two."""
    return (array.astype(np.complex128).view(np.float64) if array.dtype.kind == "c" else array.astype(np.float64)).tolist()


def text_of(program):
    if "text" in program:
        return program["text"]
    with mlir.make_ir_context() as context:
        return str(stablehlo.deserialize_portable_artifact(context, base64.b64decode(program["artifact"])))


def run(program):
    """Its inputs are all of `f32`."""
    device = jax.devices("cpu")[0]
    inputs = [jax.device_put(np.float32(each["data"]).reshape(each["shape"]), device) for each in program["inputs"]]
    outputs = device.client.compile_and_load(text_of(program), [device]).execute(inputs)
    return [list(map(str, numbers(np.asarray(output).ravel()))) for output in outputs]


jax.config.update("jax_enable_x64", True)
json.dump(list(map({"print": printed, "rewrite": rewritten, "run": run}[sys.argv[1]], json.load(sys.stdin))), sys.stdout)
