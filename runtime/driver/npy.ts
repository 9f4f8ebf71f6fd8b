// NumPy's `.npy` files.
import { viewOf } from "../core/attributes/bytes.js";
import { bytesToLatin1 } from "../core/syntax/strings.js";
import { chooseStrides, countOf, readArray, writeArray } from "../wasm/host/arrays.js";
import { elementNamed, isFloatName, newElements } from "../wasm/host/elements.js";
import type { ShapedArray } from "../wasm/host/values.js";

const MAGIC = "\x93NUMPY";
/** The data starts at a multiple of this. */
const HEADER_ALIGNMENT = 64;

/** The type of the elements for each dtype. */
const ELEMENTS: Readonly<Record<string, string | undefined>> = {
  b1: "i1",
  ...Object.fromEntries(
    [1, 2, 4, 8].flatMap((size) => [
      [`i${size}`, `i${8 * size}`],
      [`u${size}`, `ui${8 * size}`],
    ]),
  ),
  f2: "f16",
  f4: "f32",
  f8: "f64",
  c8: "complex<f32>",
  c16: "complex<f64>",
};

/** The dtype that holds every value of a type, if there is one. */
export function dtypeOf(elementType: string): string | undefined {
  const { bytes, parts } = elementNamed(elementType);
  if (parts === 2)
    return isFloatName(elementType.slice("complex<".length, -1)) ? `c${bytes === 8 ? 16 : 8}` : undefined;
  if (isFloatName(elementType)) return elementType === "f16" || bytes === 8 ? `f${bytes}` : "f4";
  if (elementType === "i1") return "b1";
  return bytes > 8 ? undefined : `${elementType.startsWith("u") ? "u" : "i"}${bytes}`;
}

/** The type as which a file's elements are read for an argument, if they suit it. */
function storedTypeFor(dtype: string, wanted: string): string | undefined {
  const isSignlessTwin = wanted.startsWith("i") && dtype.replace("u", "i") === dtypeOf(wanted);
  if (dtype === dtypeOf(wanted) || isSignlessTwin) return ELEMENTS[dtype];
  // Types that NumPy lacks, such as JAX's `bfloat16`, are saved as raw bytes.
  const { bytes, parts } = elementNamed(wanted);
  return dtype === `V${bytes * parts}` || (dtype === "f1" && bytes === 1 && isFloatName(wanted)) ? wanted : undefined;
}

function readHeader(file: Uint8Array): { text: string; dataStart: number } {
  if (file.length < 12 || bytesToLatin1(file.subarray(0, MAGIC.length)) !== MAGIC)
    throw new Error("it is not a .npy file");
  const version = file[MAGIC.length];
  if (version < 1 || version > 3) throw new Error(`it has version ${version} of the format, and only 1 to 3 are known`);
  const [start, length] = version === 1 ? [10, viewOf(file).getUint16(8, true)] : [12, viewOf(file).getUint32(8, true)];
  if (start + length > file.length) throw new Error("it ends within its header");
  return { text: new TextDecoder().decode(file.subarray(start, start + length)), dataStart: start + length };
}

/** Reads a file for an argument whose elements are of the type `wanted`. Throws if it is damaged or of another dtype. */
export function readNpy(file: Uint8Array, wanted: string): ShapedArray {
  const { text, dataStart } = readHeader(file);
  const field = (name: string, pattern: string): string | undefined =>
    new RegExp(`['"]${name}['"]\\s*:\\s*${pattern}`).exec(text)?.[1];
  const [descr, order, sizes] = [
    field("descr", `['"]([^'"]*)['"]`),
    field("fortran_order", "(True|False)"),
    field("shape", "\\(([\\d\\sL,]*)\\)"),
  ];
  if (order === undefined || sizes === undefined) throw new Error("its header is damaged");
  const stored = descr === undefined ? undefined : storedTypeFor(descr.replace(/^[<>|=]/, ""), wanted);
  if (stored === undefined) {
    const suitable = dtypeOf(wanted) ?? `V${elementNamed(wanted).bytes * elementNamed(wanted).parts}`;
    throw new Error(
      `its dtype is ${descr === undefined ? "a record" : `'${descr}'`}, but ${wanted} takes '${suitable}'`,
    );
  }
  const element = elementNamed(stored);
  const shape = sizes.match(/\d+/g)?.map(Number) ?? [];
  const length = countOf(shape) * element.bytes * element.parts;
  let bytes = file.subarray(dataStart);
  if (bytes.length !== length)
    throw new Error(`its shape calls for ${length} bytes of data, but it has ${bytes.length}`);
  if (descr?.startsWith(">")) bytes = bytes.map((_, n, all) => all[n ^ (element.bytes - 1)]);
  // A boolean is true if its byte is not zero.
  if (stored === "i1") bytes = bytes.map((byte) => Math.min(byte, 1));
  const strides = order === "True" ? chooseStrides(shape.toReversed()).reverse() : chooseStrides(shape);
  const data = newElements(element, countOf(shape));
  readArray(viewOf(bytes), element, { start: 0, shape, strides }, data);
  return { shape, data, elementType: stored };
}

/** Throws if NumPy has no type for the elements. */
export function writeNpy({ shape, data, elementType }: ShapedArray): Uint8Array {
  const dtype = dtypeOf(elementType);
  const stored = dtype && ELEMENTS[dtype];
  if (!stored) throw new Error(`NumPy has no type for ${elementType}`);
  const element = elementNamed(stored);
  const sizes = shape.length === 1 ? `${shape[0]},` : shape.join(", ");
  const fields = `{'descr': '${element.bytes === 1 ? "|" : "<"}${dtype}', 'fortran_order': False, 'shape': (${sizes}), }`;
  const dataStart = Math.ceil((10 + fields.length + 1) / HEADER_ALIGNMENT) * HEADER_ALIGNMENT;
  const header = `${MAGIC}\x01\0\0\0${fields}`.padEnd(dataStart - 1) + "\n";
  const file = new Uint8Array(dataStart + data.length * element.bytes);
  file.set(Array.from(header, (character) => character.charCodeAt(0)));
  viewOf(file).setUint16(8, dataStart - 10, true);
  writeArray(viewOf(file), element, { start: dataStart, shape, strides: chooseStrides(shape) }, data);
  return file;
}
