// `dependentDialects` names C++ classes. This finds the dialects that they stand for.
import type { TdRecord } from "../../tablegen/index.js";
import type { Catalog } from "../core/catalog.js";
import { locationOf, qualify, stringField, stringsField } from "../core/fields.js";
import { dialectClassName } from "../core/identities.js";
import type { Manifest } from "../core/manifest.js";
import { resolveName } from "../core/namespaces.js";
import type { Problems } from "../core/problems.js";

export interface DependentDialect {
  readonly name: string;
  /** Whether it comes from ods-ts, with its hooks. Otherwise it is generated in the same run. */
  readonly isBundled: boolean;
}

/** The dialects that a dialect or a pass can depend on. */
export class DependentDialects {
  readonly #byClass = new Map<string, DependentDialect>();
  readonly #problems: Problems;

  constructor(catalog: Catalog, manifest: Manifest, problems: Problems) {
    this.#problems = problems;
    for (const { name, cppName } of manifest.dialects ?? []) this.#byClass.set(cppName, { name, isBundled: true });
    // A dialect of which only the `Dialect` record was included would refuse all its ops if it were loaded.
    const withMembers = new Set(catalog.declarations.map(({ dialect }) => dialect));
    // Nothing is bundled yet only while the bundle itself is generated.
    const isBundled = manifest.declarations.length === 0;
    for (const [name, record] of catalog.dialects) {
      if (withMembers.has(name) && !catalog.importedDialects.has(name))
        this.#byClass.set(dialectClassName(record), { name, isBundled });
    }
  }

  /** Those that the record of a dialect or a pass lists. */
  of(record: TdRecord): DependentDialect[] {
    const isDialect = record.isA("Dialect");
    const namespace = isDialect ? qualify(stringField(record, "cppNamespace"), "") : "mlir";
    const classNames = stringsField(record, "dependentDialects");
    const found = classNames.map((className) => this.#find(className, namespace));
    const unknown = classNames.filter((_, index) => !found[index]).map((className) => `'${className}'`);
    if (unknown.length > 0) {
      this.#problems.warning(
        locationOf(record, "dependentDialects"),
        `cannot load ${unknown.join(", ")} along with '${record.name}': ` +
          "only a dialect that is bundled, or whose members are among the inputs, can be",
      );
    }
    const itself = isDialect ? stringField(record, "name") : undefined;
    return [...new Set(found)].flatMap((dialect) => (dialect && dialect.name !== itself ? dialect : []));
  }

  #find(className: string, namespace: string): DependentDialect | undefined {
    const found = resolveName(className, namespace, (cppName) => this.#byClass.get(cppName));
    if (found) return found;
    // A .td does not show the namespace that a pass is declared in, nor those that its C++ opens with `using`.
    const ending = `::${qualify("", className)}`;
    const candidates = [...this.#byClass].filter(([cppName]) => cppName.endsWith(ending));
    return candidates.length === 1 ? candidates[0][1] : undefined;
  }
}
