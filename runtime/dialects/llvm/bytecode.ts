// The attributes that MLIR's bytecode stores field by field. The others, and all types, are stored as text.
import { DistinctAttr, i1, IntegerAttr, InvalidIRError, LocationAttr, none, StringAttr } from "ods-ts";
import { type BytecodeEncoding, type BytecodeField, encoded, field, type IntEnum } from "ods-ts/authoring";
import * as llvm from "../../../generated/dialects/llvm.js";

/** A list that starts with whether it has any items. */
const listIfAny = <Item>(item: BytecodeField<Item>): BytecodeField<readonly Item[]> => ({
  read: (reader) => field.optional(field.list(item)).read(reader) ?? [],
  write: (writer, items) => field.optional(field.list(item)).write(writer, items.length > 0 ? items : undefined),
});

/** The items of a list of attributes are stored as if each could be absent. */
const attributeList = <Item>(item: BytecodeField<Item | undefined>): BytecodeField<readonly Item[]> =>
  listIfAny({
    read: (reader) => {
      const value = item.read(reader);
      if (value === undefined) throw new InvalidIRError("an item of this list is missing");
      return value;
    },
    write: (writer, value: Item) => item.write(writer, value),
  });

const enumUnlessZero = <Case extends string>(cases: IntEnum<Case>): BytecodeField<Case | undefined> => ({
  read: (reader) => {
    const number = reader.readBigVarInt();
    const value = cases.fromInteger(number);
    if (value === undefined && number !== 0n) throw new InvalidIRError(`${number} is not a value of ${cases.name}`);
    return value;
  },
  write: (writer, value) => writer.writeVarInt(value === undefined ? 0 : cases.toInteger(value)),
});

/** The lowest bit tells whether there is a number. */
const flaggedNumber: BytecodeField<number | undefined> = {
  read: (reader) => {
    const flagged = reader.readVarInt();
    return flagged % 2 === 1 ? (flagged - 1) / 2 : undefined;
  },
  write: (writer, value) => writer.writeVarInt(value === undefined ? 0 : value * 2 + 1),
};

const inlineString: BytecodeField<StringAttr> = {
  read: (reader) => StringAttr.get(reader.readString()),
  write: (writer, { value }) => writer.writeString(value),
};

const optionalBool: BytecodeField<IntegerAttr<typeof i1> | undefined> = {
  read: (reader) => {
    const value = field.optionalAttribute(IntegerAttr).read(reader);
    if (value && value.type !== i1) throw new InvalidIRError(`expected 'true' or 'false', but found a '${value.type}'`);
    return value && IntegerAttr.bool(value.value !== 0n);
  },
  write: (writer, value) => writer.writeOptionalAttribute(value),
};

export const llvmEncoding: BytecodeEncoding = {
  attributes: () => {
    const { attribute: required, optionalAttribute: optional, bool, varInt: number, bigVarInt: bits } = field;
    const [tag, flags] = [field.enum(llvm.DwarfTag), field.enum(llvm.DIFlags)];
    const [name, file, distinct] = [optional(StringAttr), optional(llvm.DIFileAttr), optional(DistinctAttr)];
    const [expression, nodes] = [optional(llvm.DIExpressionAttr), attributeList(optional())];
    return [
      encoded(
        0,
        llvm.DIBasicTypeAttr,
        { tag, name: inlineString, sizeInBits: bits, encoding: enumUnlessZero(llvm.DwarfEncoding) },
        { when: (value) => value.name.type === none },
      ),
      encoded(
        1,
        llvm.DICompileUnitAttr,
        {
          id: required(DistinctAttr),
          sourceLanguage: field.enum(llvm.DwarfLanguage),
          file: required(llvm.DIFileAttr),
          producer: name,
          isOptimized: bool,
          emissionKind: field.enum(llvm.DIEmissionKind),
          nameTableKind: field.enum(llvm.DINameTableKind),
        },
        // The encoding has no place for it, and the text has.
        { when: (value) => value.splitDebugFilename === undefined },
      ),
      encoded(2, llvm.DICompositeTypeAttr, {
        recId: distinct,
        isRecSelf: bool,
        tag,
        name,
        file,
        line: number,
        scope: optional(),
        baseType: optional(),
        flags,
        sizeInBits: bits,
        alignInBits: bits,
        dataLocation: expression,
        rank: expression,
        allocated: expression,
        associated: expression,
        elements: nodes,
      }),
      encoded(3, llvm.DIDerivedTypeAttr, {
        tag,
        name,
        baseType: optional(),
        sizeInBits: bits,
        alignInBits: number,
        offsetInBits: bits,
        dwarfAddressSpace: flaggedNumber,
        extraData: optional(),
      }),
      encoded(4, llvm.DIExpressionElemAttr, { opcode: field.enum(llvm.DwarfOperation), arguments: listIfAny(bits) }),
      encoded(5, llvm.DIExpressionAttr, { operations: attributeList(optional(llvm.DIExpressionElemAttr)) }),
      encoded(6, llvm.DIFileAttr, { name: inlineString, directory: inlineString }),
      encoded(7, llvm.DIGlobalVariableAttr, {
        scope: optional(),
        name,
        linkageName: name,
        file: required(llvm.DIFileAttr),
        line: number,
        type: required(),
        isLocalToUnit: bool,
        isDefined: bool,
        alignInBits: number,
      }),
      encoded(8, llvm.DIGlobalVariableExpressionAttr, { var: required(llvm.DIGlobalVariableAttr), expr: expression }),
      encoded(9, llvm.DIImportedEntityAttr, {
        tag,
        scope: required(),
        entity: required(),
        file,
        line: number,
        name,
        elements: nodes,
      }),
      encoded(10, llvm.DILabelAttr, { scope: required(), name, file, line: number }),
      encoded(11, llvm.DILexicalBlockAttr, { scope: required(), file, line: number, column: number }),
      encoded(12, llvm.DILexicalBlockFileAttr, { scope: required(), file, discriminator: number }),
      encoded(13, llvm.DILocalVariableAttr, {
        scope: required(),
        name,
        file,
        line: number,
        arg: number,
        alignInBits: number,
        type: optional(),
        flags,
      }),
      encoded(14, llvm.DINamespaceAttr, { name, scope: optional(), exportSymbols: bool }),
      encoded(15, llvm.DISubprogramAttr, {
        recId: distinct,
        isRecSelf: bool,
        id: distinct,
        compileUnit: optional(llvm.DICompileUnitAttr),
        scope: optional(),
        name,
        linkageName: name,
        file,
        line: number,
        scopeLine: number,
        subprogramFlags: field.enum(llvm.DISubprogramFlags),
        type: optional(llvm.DISubroutineTypeAttr),
        retainedNodes: nodes,
        annotations: nodes,
      }),
      encoded(16, llvm.DISubrangeAttr, {
        count: optional(),
        lowerBound: optional(),
        upperBound: optional(),
        stride: optional(),
      }),
      encoded(17, llvm.DISubroutineTypeAttr, {
        callingConvention: enumUnlessZero(llvm.DwarfCallingConvention),
        types: nodes,
      }),
      encoded(18, llvm.LoopAnnotationAttr, {
        disableNonforced: optionalBool,
        vectorize: optional(llvm.LoopVectorizeAttr),
        interleave: optional(llvm.LoopInterleaveAttr),
        unroll: optional(llvm.LoopUnrollAttr),
        unrollAndJam: optional(llvm.LoopUnrollAndJamAttr),
        licm: optional(llvm.LoopLICMAttr),
        distribute: optional(llvm.LoopDistributeAttr),
        pipeline: optional(llvm.LoopPipelineAttr),
        peeled: optional(llvm.LoopPeeledAttr),
        unswitch: optional(llvm.LoopUnswitchAttr),
        mustProgress: optionalBool,
        isVectorized: optionalBool,
        startLoc: optional(LocationAttr),
        endLoc: optional(LocationAttr),
        parallelAccesses: attributeList(optional(llvm.AccessGroupAttr)),
      }),
    ];
  },
};
