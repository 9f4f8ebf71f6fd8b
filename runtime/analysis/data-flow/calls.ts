// Which calls can be followed, and which functions have no callers but those.
import { CallableOpInterface, CallOpInterface } from "../../../generated/interfaces/CallInterfaces.js";
import { type Attribute, SymbolRefAttr } from "../../core/attributes/index.js";
import { DialectInterface } from "../../core/ir/dialect-interface.js";
import type { Operation } from "../../core/ir/operation.js";
import type { Region } from "../../core/ir/region.js";
import { subElements } from "../../core/ir/sub-elements.js";
import { nearestSymbolTable, symbolName, SymbolTableCache, symbolVisibility } from "../../core/ir/symbol-table.js";
import type { Type } from "../../core/types/index.js";
import type { Value } from "../../core/ir/value.js";
import { ifHooked } from "./control-flow.js";

export interface CallFlowMethods {
  /** Whether values must not be followed through this call or function, as when a linker may replace its body. */
  isOpaque(op: Operation): boolean;
}

/** Lets a dialect exempt some of its calls and functions from data-flow analysis. */
export const CallFlowInterface: DialectInterface<CallFlowMethods> = /* @__PURE__ */ new DialectInterface("CallFlow");

const isOpaque = (op: Operation): boolean =>
  op.context.dialectInterface(CallFlowInterface, op.dialectName)?.isOpaque(op) ?? false;

export interface Call {
  readonly reference: SymbolRefAttr;
  readonly callee: Operation;
  readonly body: Region;
  readonly operands: readonly Value[];
}

export class Calls {
  readonly #scope: Operation;
  readonly #symbols = new SymbolTableCache();
  #escapedNames: Set<string> | undefined;

  constructor(scope: Operation) {
    this.#scope = scope;
  }

  /** Undefined unless the op calls a function whose body is inside the scope and may be looked into. */
  resolve(op: Operation): Call | undefined {
    const call = op.tryAs(CallOpInterface);
    if (!call) return undefined;
    return ifHooked(() => {
      const reference = call.getCallableForCallee();
      const table = nearestSymbolTable(op);
      if (!(reference instanceof SymbolRefAttr) || !table || !this.#scope.contains(table)) return undefined;
      const callee = this.#symbols.lookupIn(table, reference);
      const body = callee?.tryAs(CallableOpInterface)?.getCallableRegion();
      if (!callee || !body || body.isEmpty || isOpaque(op) || isOpaque(callee)) return undefined;
      return { reference, callee, body, operands: call.getArgOperands() };
    });
  }

  /** Whether the region is the body of a function that only the calls which `resolve` follows can enter. */
  hasOnlyKnownCallers(region: Region): boolean {
    const op = region.parentOp;
    if (!op || op === this.#scope || !op.parentOp?.hasTrait("SymbolTable")) return false;
    if (ifHooked(() => op.tryAs(CallableOpInterface)?.getCallableRegion()) !== region) return false;
    const [name, visibility] = [symbolName(op), symbolVisibility(op)];
    const isHidden = visibility === "private" || (visibility === "nested" && !this.#scope.parentOp);
    return isHidden && name !== undefined && !isOpaque(op) && !(this.#escapedNames ??= this.#findEscapes()).has(name);
  }

  /** The names in all references but those of followed calls. Going by name also covers tables that are not known. */
  #findEscapes(): Set<string> {
    const mentioned = new Set<Type | Attribute>();
    this.#scope.walk((op) => {
      let followed = this.resolve(op)?.reference;
      for (const attribute of op.attributes.values()) {
        if (attribute === followed) followed = undefined;
        else mentioned.add(attribute);
      }
    });
    const names = new Set<string>();
    for (const element of mentioned) {
      if (element instanceof SymbolRefAttr) names.add(element.nested.at(-1) ?? element.root);
      else for (const inner of subElements(element)) mentioned.add(inner);
    }
    return names;
  }
}
