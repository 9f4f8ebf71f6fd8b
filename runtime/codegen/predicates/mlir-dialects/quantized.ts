// MLIR's quantized types, which many dialects take as elements. Without the `quant` dialect, their text is read.
import { dialectOf } from "../../../core/ir/kept-text.js";
import { IntegerType, InvalidIRError, OpaqueType, type Type } from "../../../core/types/index.js";

/** `uniform<storage<min:max>:expressed:axis`, where the axis is a number, a `{`, or absent. */
const OPENING = /^!quant[.<](\w+)\s*<\s*(\w+)\s*(?:<[^>]*>)?\s*(?::\s*\w+\s*(?::\s*(\S))?)?/;

export const isQuantizedType = (type: Type): boolean =>
  (type instanceof OpaqueType ? type.dialectName : dialectOf(type)) === "quant";

/** The classes of the `quant` dialect that have no mnemonic of their own. */
const FORMS_BY_NAME: Readonly<Record<string, string>> = {
  "quant.UniformQuantizedPerAxisType": "perAxis",
  "quant.UniformQuantizedSubChannelType": "subChannel",
};

function partsOf(type: Type): { readonly form: string; readonly storage: string } {
  const declared: unknown = Reflect.get(type, "storageType");
  if (declared instanceof IntegerType && isQuantizedType(type)) {
    const isUnsigned = declared.signedness === "signless" && !Reflect.get(type, "isSigned");
    const form = FORMS_BY_NAME[type.typeName] ?? type.typeName.slice("quant.".length);
    return { form, storage: isUnsigned ? `u${declared.width}` : String(declared) };
  }
  const [, mnemonic = "", storage = "", axis] = (isQuantizedType(type) && OPENING.exec(String(type))) || [];
  const form = mnemonic !== "uniform" || axis === undefined ? mnemonic : axis === "{" ? "subChannel" : "perAxis";
  return { form, storage };
}

export const isQuantizedAs = (type: Type, form: string): boolean => partsOf(type).form === form;

function storageOf(type: Type): string {
  const { form, storage } = partsOf(type);
  if (form === "" || form === "calibrated") throw new InvalidIRError(`'${type.toString()}' has no storage type`);
  return storage;
}

export const quantizedWidth = (type: Type): number => Number(/\d+/.exec(storageOf(type))?.[0]);

/** `u8` is a signless type that is read as unsigned, whereas `ui8` is an unsigned type. */
export function quantizedStorage(type: Type): IntegerType {
  const storage = storageOf(type);
  const signedness = storage.startsWith("si") ? "signed" : storage.startsWith("ui") ? "unsigned" : "signless";
  return IntegerType.get(quantizedWidth(type), signedness);
}

export const isSignedQuantized = (type: Type): boolean => !storageOf(type).startsWith("u");
