// Formats with a mistake or a doubt. In each, `§` stands before the place that the message must point at.

export const PRELUDE = `include "mlir/IR/AttrTypeBase.td" include "mlir/IR/OpBase.td" def D : Dialect { let name = "d"; }\n`;

const op = (args, format, more = "") =>
  `def A : Op<D, "a"> { let arguments = (ins ${args}); ${more} let assemblyFormat = [{${format}}]; }`;
const type = (parameters, format) =>
  `def A : TypeDef<D, "A"> { let mnemonic = "a"; let parameters = (ins ${parameters}); let assemblyFormat = [{${format}}]; }`;

const X = "Optional<I1>:$x";
const RESULT = "let results = (outs AnyType:$out);";
const REGION = "let regions = (region AnyRegion:$body);";
const TWO = '"int":$low, OptionalParameter<"Type">:$high';

export const ERRORS = [
  [op("", "attr-dict §`open"), "no closing '`'"],
  [op("", "attr-dict §%"), "unexpected character '%'"],
  [op("", "attr-dict §$ x"), "expected a name after '$'"],
  [op("", "§attr-dcit"), "did you mean 'attr-dict'"],
  [op("", "attr-dict §`a b`"), "neither one keyword"],
  [op("", "attr-dict §)"), "but found ')'"],
  [op(X, "($x^) §attr-dict"), "expected '?'"],
  [op("", "§`a`"), "needs an 'attr-dict'"],
  [op("", "attr-dict §attr-dict-with-keyword"), "already in the format"],
  [op("", 'attr-dict §"text"'), "outside 'custom'"],
  [op("", "attr-dict §params"), "in the format of an op"],
  [op("I1:$input", "§$inptu attr-dict"), "did you mean 'input'"],
  [op(X, "§attr-dict"), "lacks the operand 'x'"],
  [op(X, "$x §$x attr-dict"), "already in the format"],
  [op(X, "$x §operands attr-dict"), "overlaps '$x'"],
  [op(X, "$x type(operands) type(§$x) attr-dict"), "overlaps 'type(operands)'"],
  [op("AnyType:$x", "§$x attr-dict"), "add type($x)"],
  [op("", "§attr-dict", RESULT), "add type($out)"],
  [op("", "attr-dict §$out", RESULT), "write type($out)"],
  [op("", "§attr-dict", REGION), "lacks the region 'body'"],
  [op("I32Attr:$n", "attr-dict type(§$n)"), "expected an operand, a result"],
  [op(X, "attr-dict $x §functional-type($x)"), "takes two arguments"],
  [op(X, "attr-dict qualified(§$x)"), "takes an attribute or 'type'"],
  [op(X, "attr-dict $x §ref($x)"), "outside 'custom'"],
  [op(X, "attr-dict custom<F>(ref(§$x)) $x"), "must be read before"],
  [op(X, "attr-dict custom<F>(§operands)"), "one by one"],
  [op(X, "attr-dict §(`a` $x)?"), "needs an anchor"],
  [op(X, "attr-dict ($x^ type($x)§^)?"), "only one anchor"],
  [op(X, "attr-dict (§`a`^ $x)?"), "as an anchor"],
  [op(X, "attr-dict (§type($x) $x^)?"), "must start with"],
  [op(X, "($x^ §attr-dict)?"), "in an optional group"],
  [op(X, 'attr-dict (§custom<F>($x, "1")^)?'), "cannot take a string"],
  [op("I1:$x", "attr-dict (§$x^)?"), "optional or variadic"],
  [op("I32Attr:$n", "attr-dict (§$n^)?"), "optional or have a default"],
  [op('DefaultValuedProp<Property<"int">, "1">:$n', "attr-dict (§$n^)?"), "'optionalParser'"],
  [op("I32Attr:$n", "attr-dict oilist(`n` §$n)"), "to be in 'oilist'"],
  [op(X, "attr-dict oilist(`a` $x) §`a`"), "an earlier 'oilist' clause"],
  [op("AnyAttr:$n", "$n attr-dict §`:`"), "the type of 'n'"],
  [op("", "attr-dict §$body", REGION), "use 'attr-dict-with-keyword'"],
  [type(TWO, "$low §$hig"), "did you mean 'high'"],
  [type(TWO, "§$high"), "lacks the parameter 'low'"],
  [type(TWO, "$low §params"), "already in the format"],
  [type(TWO, "params §attr-dict"), "in the format of a type"],
  [type(TWO, "(`a` §$low^)? $high"), "optional or have a default"],
  [type(TWO, "(`a` $high^ §custom<F>($low))?"), "optional or have a default"],
  [type(TWO, "struct(params) §`,`"), "would take this ','"],
  [type(TWO, "struct(§custom<F>($low, $high))"), "one parameter"],
];

export const WARNINGS = [
  [op("Optional<I1>:$x, I1:$y", "$x §$y attr-dict"), "without 'x', this operand"],
  [op("Variadic<I1>:$x, I1:$y", "($x^)? §$y attr-dict"), "without 'x', this operand"],
  [op("", "§attr-dict").replace(/(Op<\w+, ")/, "$1my-"), "may hold only letters"],
  [op("Variadic<I1>:$x, I1:$y", "§$x `,` $y attr-dict"), "would take the ','"],
  [op(`${X}, UnitAttr:$y`, "(`,` $x^)? (§`,` `y` $y^)? attr-dict"), "start an earlier group"],
  [type('"int":$x, §OptionalParameter<"Type">:$y', "$x"), "loses the parameter 'y'"],
  [op("§I32Prop:$n", "attr-dict"), "loses the property 'n'"],
  [type('ArrayRefParameter<"int">:$x, "int":$y', "`<` §params `>`"), "would take the ','"],
];

/** They come close to a mistake, and have none. */
export const ACCEPTED = [
  op("Optional<I1>:$x, I1:$y", "(`with` $x^)? $y attr-dict"),
  op("", "attr-dict `a.b$` `...` `-` `->` `_`"),
  op("AnyAttr:$n, I1:$x", "$n $x `:` attr-dict"),
  op("I32Attr:$n", "$n `:` attr-dict"),
  op("I32Attr:$n", "(`a`) : ($n^)? attr-dict"),
  op(X, "attr-dict oilist(`a` $x) $body", REGION),
  op("Variadic<I1>:$x", "`[` $x `]` `,` attr-dict"),
  op("I1:$x", "$x custom<type_>(ref($x), attr-dict)"),
  type('ArrayRefParameter<"int">:$x, "int":$y', "`<` struct(params) `>`"),
  type(TWO, "$low (`a` $high^ custom<F>(ref($low)))?"),
];
