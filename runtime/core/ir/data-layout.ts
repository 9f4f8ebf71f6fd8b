import type { Attribute } from "../attributes/index.js";
import {
  ComplexType,
  FloatType,
  IndexType,
  IntegerType,
  InvalidIRError,
  isNumericType,
  type Type,
  VectorType,
} from "../types/index.js";
import type { Context } from "./context.js";
import { tryInterface } from "./value-interfaces.js";
import type { OpInterface, TypeInterface, TypeView } from "./interface.js";
import type { OpView } from "./op-view.js";
import type { Operation } from "./operation.js";
import {
  type Alignments,
  type ByteOrder,
  combineLayouts,
  DataLayoutDialectInterface,
  type StatedLayout,
} from "./stated-layout.js";

interface LayoutOfType extends TypeView {
  getTypeSizeInBits(layout: DataLayout): number;
  getABIAlignment(layout: DataLayout): number;
  getPreferredAlignment(layout: DataLayout): number;
}

/** DataLayoutTypeInterface. An interface is known by its name, and this layer cannot import the generated one. */
const LAYOUT_INTERFACE: TypeInterface<LayoutOfType> = {
  kind: "type",
  name: "mlir::DataLayoutTypeInterface",
  methods: ["getTypeSizeInBits", "getABIAlignment", "getPreferredAlignment"],
};

const SCOPE_INTERFACE: OpInterface<OpView> = { kind: "op", name: "mlir::DataLayoutOpInterface", methods: [] };

const DEFAULT_INDEX_BITWIDTH = 64;

/** The alignment in bytes that integers of 64 bits and more must have by default. */
const WIDE_INTEGER_ALIGNMENT = 4;

/** These widths keep their default when a layout states the alignment of others, as they do in LLVM. */
const COMMON_INTEGER_WIDTHS = [1, 8, 16, 32, 64];

function powerOfTwoFrom(size: number): number {
  let power = 1;
  while (power < size) power *= 2;
  return power;
}

const alignedTo = (bytes: number): Alignments => ({ abi: bytes, preferred: bytes });

function defaultIntegerAlignments(width: number): Alignments {
  const preferred = powerOfTwoFrom(Math.ceil(width / 8));
  return { abi: width >= 64 ? WIDE_INTEGER_ALIGNMENT : preferred, preferred };
}

/** An unregistered op is trusted to be what its attributes make it look like. */
const mayStateLayout = (op: Operation): boolean =>
  op.hasTrait("SymbolTable") || op.is(SCOPE_INTERFACE) || (!op.isRegistered && op.regions.length > 0);

const defaultLayouts = new WeakMap<Context, DataLayout>();

/**
 * The byte order of a target, and the sizes and alignments of types on it. A dialect's type answers through
 * DataLayoutTypeInterface. For a scalable vector, the answers are those at a scale of one.
 */
export class DataLayout {
  readonly #context: Context;
  readonly #stated: StatedLayout;
  /** What this layout becomes under an attribute, by the attribute and its name. */
  readonly #inner = new WeakMap<Attribute, Map<string, DataLayout>>();

  /** Without `stated`, it is the layout that MLIR assumes where the IR states none. */
  constructor(context: Context, stated: StatedLayout = {}) {
    this.#context = context;
    this.#stated = stated;
  }

  /** The layout that holds at an op and inside it. Ops that are under the same statements get the same object. */
  static of(op: Operation): DataLayout {
    const scopes: Operation[] = [];
    for (let scope: Operation | undefined = op; scope; scope = scope.parentOp) {
      if (scope.discardableAttributes.size > 0 && mayStateLayout(scope)) scopes.push(scope);
    }
    let layout = defaultLayouts.get(op.context);
    if (!layout) defaultLayouts.set(op.context, (layout = new DataLayout(op.context)));
    return scopes.reduceRight((outer, scope) => outer.inside(scope), layout);
  }

  /** The layout inside an op, given that this one holds around it. Of two attributes, the later name has the last word. */
  inside(op: Operation): DataLayout {
    if (op.discardableAttributes.size === 0 || !mayStateLayout(op)) return this;
    return [...op.discardableAttributes]
      .sort(([first], [second]) => (first < second ? -1 : 1))
      .reduce<DataLayout>((layout, [name, attribute]) => layout.#under(name, attribute), this);
  }

  get byteOrder(): ByteOrder {
    return this.#stated.byteOrder ?? "little";
  }

  /** The width of `index`. */
  get indexBitwidth(): number {
    return this.#stated.indexBitwidth ?? this.#stated.impliedIndexBitwidth ?? DEFAULT_INDEX_BITWIDTH;
  }

  /** The value that is stated for exactly this key, such as "dlti.stack_alignment" or a pointer type. */
  entry(key: Type | string): Attribute | undefined {
    return this.#stated.entries?.get(key);
  }

  /** What is stated for the vectors whose elements have this many bits together. */
  statedVectorAlignments(bits: number): Alignments | undefined {
    return this.#stated.vectorAlignments?.get(bits);
  }

  /** Whether the other methods have an answer for the type. They throw if they have none. */
  supports(type: Type): boolean {
    if (type instanceof VectorType) return this.supports(type.elementType);
    if (type instanceof ComplexType || isNumericType(type)) return true;
    return tryInterface(type, LAYOUT_INTERFACE, this.#context) !== undefined;
  }

  sizeInBits(type: Type): number {
    if (type instanceof IndexType) return this.indexBitwidth;
    if (type instanceof IntegerType || type instanceof FloatType) return type.width;
    if (type instanceof ComplexType) {
      const part = this.sizeInBits(type.elementType);
      const step = 8 * this.preferredAlignment(type.elementType);
      return Math.ceil(part / step) * step + part;
    }
    if (type instanceof VectorType) {
      // Each element takes whole bytes, and each innermost row is padded to a power of two.
      const row = type.shape.at(-1) ?? 1;
      return (type.elementCount / row) * powerOfTwoFrom(row) * 8 * this.size(type.elementType);
    }
    return this.#ask(type).getTypeSizeInBits(this);
  }

  /** In bytes. */
  size(type: Type): number {
    return Math.ceil(this.sizeInBits(type) / 8);
  }

  /** The alignment in bytes that a value of the type must have. */
  abiAlignment(type: Type): number {
    return this.#builtinAlignments(type)?.abi ?? this.#ask(type).getABIAlignment(this);
  }

  /** The alignment in bytes at which a value of the type is fastest to reach. */
  preferredAlignment(type: Type): number {
    return this.#builtinAlignments(type)?.preferred ?? this.#ask(type).getPreferredAlignment(this);
  }

  #under(name: string, attribute: Attribute): DataLayout {
    const cached = this.#inner.get(attribute)?.get(name);
    if (cached) return cached;
    // A Context that loads its dialects on demand may not have needed this one yet.
    this.#context.dialect(name.split(".")[0]);
    for (const methods of this.#context.dialectInterfaces(DataLayoutDialectInterface).values()) {
      const stated = methods.layoutStatedBy?.(name, attribute);
      if (!stated) continue;
      const layout = new DataLayout(this.#context, combineLayouts(this.#stated, stated));
      this.#inner.set(attribute, new Map(this.#inner.get(attribute)).set(name, layout));
      return layout;
    }
    return this;
  }

  #builtinAlignments(type: Type): Alignments | undefined {
    if (type instanceof ComplexType) return this.#builtinAlignments(type.elementType);
    if (type instanceof IntegerType || type instanceof IndexType) return this.#integerAlignments(this.sizeInBits(type));
    if (!(type instanceof FloatType || type instanceof VectorType)) return undefined;
    const stated =
      type instanceof VectorType
        ? this.statedVectorAlignments(type.elementCount * this.sizeInBits(type.elementType))
        : this.#stated.floatAlignments?.get(type);
    return stated ?? alignedTo(powerOfTwoFrom(this.size(type)));
  }

  #integerAlignments(width: number): Alignments {
    const stated = this.#stated.integerAlignments;
    if (!stated?.size) return defaultIntegerAlignments(width);
    const widths = [...stated.keys(), ...COMMON_INTEGER_WIDTHS].sort((first, second) => first - second);
    const nearest = widths.find((candidate) => candidate >= width) ?? widths[widths.length - 1];
    return stated.get(nearest) ?? defaultIntegerAlignments(nearest);
  }

  #ask(type: Type): LayoutOfType {
    const layout = tryInterface(type, LAYOUT_INTERFACE, this.#context);
    if (!layout) throw new InvalidIRError(`the type '${type}' has no size or alignment`);
    return layout;
  }
}
