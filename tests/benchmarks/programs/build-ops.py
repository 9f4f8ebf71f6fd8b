# Builds and walks the function of build-ops.ts with MLIR's Python bindings.
import json
import time
from collections import Counter

from mlir import ir
from mlir.dialects import arith, func

STEPS = 50_000

with ir.Context(), ir.Location.unknown():
    i32 = ir.IntegerType.get_signless(32)
    started = time.perf_counter()
    function = func.FuncOp("f", ([i32], [i32]))
    with ir.InsertionPoint(function.add_entry_block()):
        value = given = function.arguments[0]
        for step in range(STEPS):
            total = arith.addi(value, arith.constant(i32, step % 1000))
            value = arith.select(arith.cmpi(arith.CmpIPredicate.slt, total, given), total, value)
        func.return_([value])
    building = time.perf_counter() - started

    counts = Counter()

    def visit(op):
        counts[op.name] += 1
        return ir.WalkResult.ADVANCE

    started = time.perf_counter()
    function.operation.walk(visit)
    walking = time.perf_counter() - started

    function.operation.verify()
    print(json.dumps({"count": counts.total(), "building": building, "walking": walking}))
