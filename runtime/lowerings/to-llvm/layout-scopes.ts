import { DataLayout, type Operation } from "ods-ts";
import { FunctionOpInterface } from "ods-ts/interfaces";
import { LLVMTypeConverter, type LLVMTypeOptions } from "./type-converter.js";

/**
 * Calls `lower` on each module inside `root` that states a data layout of its own, innermost first, and then on `root`.
 * Each call gets a type converter for the layout that holds there. Gives what the calls return.
 */
export function lowerEachLayoutScope<Result>(
  root: Operation,
  options: Omit<LLVMTypeOptions, "dataLayout">,
  lower: (scope: Operation, types: LLVMTypeConverter) => Result,
): Result[] {
  const scopes: [Operation, DataLayout][] = [];
  const visit = (op: Operation, around: DataLayout | undefined, layout: DataLayout): void => {
    for (const block of op.regions.flatMap((region) => region.blocks)) {
      for (let inner = block.first; inner; inner = inner.next) {
        if (inner.regions.length > 0 && !inner.is(FunctionOpInterface)) visit(inner, layout, layout.inside(inner));
      }
    }
    if (layout !== around) scopes.push([op, layout]);
  };
  visit(root, undefined, DataLayout.of(root));
  return scopes.map(([scope, dataLayout]) =>
    lower(scope, new LLVMTypeConverter(root.context, { ...options, dataLayout })),
  );
}
