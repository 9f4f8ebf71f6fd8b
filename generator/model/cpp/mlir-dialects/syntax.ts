// Declared types whose syntax is C++, and whose one parameter the predicates of other dialects read.
import type { Definition } from "../../core/declarations.js";

export interface WrapperSyntax {
  /** It is written between `<` and `>`. */
  readonly parameter: string;
  /** It is a type of the same dialect, written without that dialect's name. */
  readonly isLocal: boolean;
}

const WRAPPERS: ReadonlyMap<string, WrapperSyntax> = new Map([
  ["mlir::async::ValueType", { parameter: "valueType", isLocal: false }],
  ["mlir::pdl::RangeType", { parameter: "elementType", isLocal: true }],
]);

export function wrapperSyntax({ cppName, parameters }: Definition): WrapperSyntax | undefined {
  const known = WRAPPERS.get(cppName);
  return parameters.length === 1 && parameters[0].name === known?.parameter ? known : undefined;
}
