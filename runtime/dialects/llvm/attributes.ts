// The rules and the hand-written syntax of the dialect's own attributes.
import { ArrayAttr, DistinctAttr, IntegerAttr, IntegerType, InvalidIRError, StringAttr, type Type } from "ods-ts";
import { atInteger, parseEnum, parseSizedInteger, parseStripped, printStripped } from "ods-ts/authoring";
import {
  type AddressSpaceAttr,
  type AtomicOrdering,
  ConstantRangeAttr,
  DwarfEncoding,
  type LlvmHooks,
  type ModuleFlagAttr,
  ModuleFlagCGProfileEntryAttr,
  ModuleFlagProfileSummaryAttr,
  TBAAMemberAttr,
} from "../../../generated/dialects/llvm.js";
import { isAtomicType, isLoadableType } from "./compatibility.js";

const isValidAccess = (_space: AddressSpaceAttr, type: Type, ordering: AtomicOrdering): boolean =>
  isLoadableType(type) && (ordering === "not_atomic" || isAtomicType(type));

function verifyModuleFlag({ key, value }: ModuleFlagAttr): void {
  const fail = (wanted: string): never => {
    throw new InvalidIRError(`the module flag ${key} takes ${wanted}, but got ${value}`);
  };
  if (key.value === "CG Profile") {
    const isList =
      value instanceof ArrayAttr && value.elements.every((entry) => entry instanceof ModuleFlagCGProfileEntryAttr);
    if (!isList) fail("an array of #llvm.cgprofile_entry");
  } else if (key.value === "ProfileSummary") {
    if (!(value instanceof ModuleFlagProfileSummaryAttr)) fail("an #llvm.profile_summary");
  } else if (!(value instanceof IntegerAttr || value instanceof StringAttr)) {
    fail("an integer or a string");
  }
}

type Name = "AddressSpaceAttr" | "AliasScopeAttr" | "ConstantRangeAttr" | "ModuleFlagAttr" | "TargetFeaturesAttr";

export const attributeHooks: Pick<LlvmHooks, Name> = {
  AddressSpaceAttr: {
    isValidLoad: isValidAccess,
    isValidStore: isValidAccess,
    isValidAtomicOp: (_space, _operation, type) => isAtomicType(type),
    isValidAtomicXchg: (_space, type) => isAtomicType(type),
    // LLVM lets any pointer go to any other address space, and to and from any integer.
    isValidAddrSpaceCast: () => true,
    isValidPtrIntCast: () => true,
  },
  AliasScopeAttr: {
    verify({ id }) {
      if (id instanceof StringAttr || id instanceof DistinctAttr) return;
      throw new InvalidIRError(`an alias scope is identified by a string or a distinct attribute, but got ${id}`);
    },
  },
  ConstantRangeAttr: {
    parse(parser) {
      parser.expect("<");
      const type = parser.parseType();
      if (!(type instanceof IntegerType)) throw new InvalidIRError(`a range is of integers, but got '${type}'`);
      const parseBound = (): bigint => {
        parser.expect(",");
        return BigInt.asIntN(type.width, parser.parseInteger());
      };
      const range = ConstantRangeAttr.get({ width: type.width, lower: parseBound(), upper: parseBound() });
      parser.expect(">");
      return range;
    },
    print: ({ width, lower, upper }, printer) => printer.write(`<i${width}, ${lower}, ${upper}>`),
    verify({ width, lower, upper }) {
      const misfit = [lower, upper].find((bound) => BigInt.asIntN(width, bound) !== bound);
      if (misfit !== undefined)
        throw new InvalidIRError(`the bound ${misfit} is not a signed integer of ${width} bits`);
    },
  },
  ModuleFlagAttr: { verify: verifyModuleFlag },
  TargetFeaturesAttr: {
    verify({ features }) {
      const invalid = features.find(({ value }) => !/^[+-][^,]*$/.test(value));
      if (invalid)
        throw new InvalidIRError(`a target feature starts with '+' or '-' and has no comma, but got ${invalid}`);
    },
  },
};

export const attributeDirectives: Pick<LlvmHooks["directives"], "ExpressionArg" | "TBAAMembers"> = {
  // The arguments of a conversion are a width and then an encoding, which goes by its name.
  ExpressionArg: {
    parse: (parser, opcode) => [
      parser.parseSeparated(() =>
        opcode === "DW_OP_LLVM_convert" && !atInteger(parser)
          ? DwarfEncoding.toInteger(parseEnum(parser, DwarfEncoding))
          : parseSizedInteger(parser, 64, parser.at("-")),
      ),
    ],
    print: (printer, opcode, values) =>
      printer.printList(values, (value, index) => {
        const encoding = opcode === "DW_OP_LLVM_convert" && index > 0 ? DwarfEncoding.fromInteger(value) : undefined;
        printer.write(encoding ?? String(value));
      }),
  },
  TBAAMembers: {
    parse(parser) {
      parser.expect("{");
      const members = parser.parseSeparated(() => parseStripped(parser, TBAAMemberAttr));
      parser.expect("}");
      return [members];
    },
    print(printer, members) {
      printer.write("{");
      printer.printList(members, (member) => printStripped(printer, TBAAMemberAttr, member));
      printer.write("}");
    },
  },
};
