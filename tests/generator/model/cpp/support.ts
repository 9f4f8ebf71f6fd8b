import { expect } from "chai";
import { dirname, join } from "node:path";
import { disk } from "../../../../generator/cli/files.js";
import { includesFrom } from "../../../../generator/driver/sources.js";
import { emitExpression } from "../../../../generator/emit/expressions/index.js";
import { OutputModule } from "../../../../generator/emit/output-module.js";
import { knownCpp } from "../../../../generator/known/index.js";
import { Catalog } from "../../../../generator/model/core/catalog.js";
import { NOTHING_BUNDLED } from "../../../../generator/model/index.js";
import { Problems } from "../../../../generator/model/core/problems.js";
import { evaluate, formatDiagnostics, SourceFile } from "../../../../generator/tablegen/index.js";
import { fileURLToPath } from "node:url";

const ODS = join(dirname(fileURLToPath(import.meta.url)), "../../../../ods");

/** A dialect with one declaration of each kind that C++ can name. */
export const DECLARATIONS = `
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/AttrTypeBase.td"
def P : Dialect { let name = "p"; let cppNamespace = "::demo::p"; }
let cppNamespace = "::demo::p" in {
  def Color : I32Enum<"Color", "a color", [I32EnumCase<"Red", 0, "red">, I32EnumCase<"Blue", 4, "blue">]>;
  def Mode : I32BitEnum<"Mode", "modes", [I32BitEnumCaseNone<"None", "none">, I32BitEnumCaseBit<"Read", 0, "read">,
                                          I32BitEnumCaseBit<"Write", 1, "write">]>;
}
def BoxType : TypeDef<P, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "::mlir::Type":$content, DefaultValuedParameter<"int64_t", "1">:$count);
  let assemblyFormat = "\`<\` $content \`,\` $count \`>\`";
  let extraClassDeclaration = [{
    // bool isSingle() { return false; }
    bool isSingle() const { return holds(1); }
    bool holds(int64_t wanted) const { return getCount() == wanted; }
    static constexpr uint32_t kUnset = std::numeric_limits<uint32_t>::max();
    template <typename... Classes> bool holdsAny() const { return ::mlir::isa<Classes...>(getContent()); }
    template <typename T> bool holdsBoxOf() const {
      if (auto inner = ::mlir::dyn_cast<BoxType>(getContent())) return inner.holdsAny<T>();
      return false;
    }
    bool loops() { return loops(); }
  }];
}
`;

/** The records of DECLARATIONS and `more`, and the scope of the dialect. */
export function load(more = "") {
  const file = new SourceFile("p.td", DECLARATIONS + more);
  const { records, diagnostics } = evaluate(file, { macros: [], ...includesFrom(disk, () => [ODS]) });
  expect(formatDiagnostics(diagnostics)).to.equal("");
  const scope = new Catalog([{ file, records }], NOTHING_BUNDLED, knownCpp(), new Problems()).scopeOf({
    cppName: "demo::p::Op",
  });
  return { scope, record: (name) => records.find((record) => record.name === name) };
}

export const newModule = () =>
  new OutputModule("dialects/p", { namesIn: () => [], of: ({ className }) => className, moduleOf: () => "dialects/p" });

export const emit = (expression, module = newModule()) =>
  emitExpression(expression, module, { self: "self", context: "context", variables: new Map([["n", "n"]]) });
