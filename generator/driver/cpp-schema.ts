// The form of the config's "cpp" key, which adds to the facts about C++ that are built in.
import * as z from "zod/mini";
import { isCppExpression } from "../model/index.js";

const text = z.string("must be a string");
const flag = z.boolean("must be true or false");
const cppName = text.check(z.regex(/^(::)?[A-Za-z_]\w*(::[A-Za-z_]\w*)*$/, "must be a qualified C++ name"));
const irName = text.check(z.regex(/^[\w$]+\.[\w$.]+$/, 'must be a name in the IR with no ! or #, such as "toy.box"'));
const expression = text.check(z.refine(isCppExpression, "must be a C++ expression"));

const listOf = <Item extends z.ZodMiniType>(item: Item): z.ZodMiniArray<Item> => z.array(item, "must be a list");
const byName = <Value extends z.ZodMiniType>(value: Value): z.ZodMiniRecord<typeof cppName, Value> =>
  z.record(cppName, value, "must be an object whose keys are C++ names");
const object = <Shape extends z.core.$ZodLooseShape>(shape: Shape): z.ZodMiniObject<Shape, z.core.$strict> =>
  z.strictObject(shape, "must be an object");

const equivalent = z.union([expression, listOf(expression)], "must be a C++ expression, or a list of them");

const classFact = object({
  type: z.optional(irName),
  attribute: z.optional(irName),
  optionalParameters: z.optional(listOf(text)),
  methodsOf: z.optional(cppName),
  methods: z.optional(byName(equivalent)),
}).check(z.refine(({ type, attribute }) => !type || !attribute, 'may have "type" or "attribute", but not both'));

const aliasFact = object({
  types: listOf(object({ class: cppName, type: irName, parameter: text })),
  isa: z.optional(listOf(cppName)),
  cast: z.optional(listOf(cppName)),
  dynCast: z.optional(listOf(cppName)),
});

export const cppSchema = object({
  classes: z.optional(byName(classFact)),
  functions: z.optional(byName(equivalent)),
  interfaces: z.optional(byName(object({ attachedTo: z.optional(listOf(irName)), open: z.optional(flag) }))),
  completeDialects: z.optional(z.record(z.string(), cppName, "must be an object")),
  undeclaredOps: z.optional(byName(listOf(irName))),
  valueTypes: z.optional(byName(text)),
  traits: z.optional(byName(listOf(cppName))),
  aliases: z.optional(listOf(aliasFact)),
  wrappers: z.optional(byName(object({ parameter: text, omitsDialect: z.optional(flag) }))),
});
