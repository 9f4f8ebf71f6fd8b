import type { Printer } from "../syntax/printer.js";
import { formatDimension, isInt64 } from "../types/dimensions.js";
import { InvalidIRError } from "../types/errors.js";
import { Interner } from "../types/intern.js";
import { Attribute, MEMREF_LAYOUT_INTERFACE } from "./attribute.js";

/** Counted in elements. Any of them may be `DYNAMIC`. */
export interface StridesAndOffset {
  readonly strides: readonly number[];
  readonly offset: number;
}

const stridedAttrs = new Interner<StridedLayoutAttr>();

export class StridedLayoutAttr extends Attribute implements StridesAndOffset {
  readonly attrName = "builtin.strided_layout";
  readonly strides: readonly number[];
  readonly offset: number;

  private constructor(strides: readonly number[], offset: number) {
    super();
    if (!isInt64(offset) || !strides.every(isInt64)) {
      throw new InvalidIRError("strides and offsets must be DYNAMIC or 64-bit integers");
    }
    // Adding zero turns -0 into 0.
    this.strides = Object.freeze(strides.map((stride) => stride + 0));
    this.offset = offset + 0;
  }

  static get(strides: readonly number[], offset: number = 0): StridedLayoutAttr {
    return stridedAttrs.get(`${strides.join()}:${offset}`, () => new StridedLayoutAttr(strides, offset));
  }

  override implementsInterface(name: string): boolean {
    return name === MEMREF_LAYOUT_INTERFACE;
  }

  print(printer: Printer): void {
    const offset = this.offset === 0 ? "" : `, offset: ${formatDimension(this.offset)}`;
    printer.write(`strided<[${this.strides.map(formatDimension).join(", ")}]${offset}>`);
  }
}
