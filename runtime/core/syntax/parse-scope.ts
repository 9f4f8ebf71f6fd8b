import { Resource } from "../attributes/resources.js";
import type { DistinctAttr } from "../attributes/simple.js";
import type { Context } from "../ir/context.js";
import type { Type } from "../types/type.js";
import { NestingGuard } from "./nesting.js";

/** What names and numbers mean within one source. */
export class ParseScope {
  readonly nesting: NestingGuard = new NestingGuard();
  readonly distinctAttributes: Map<bigint, DistinctAttr> = new Map();
  /** Types by their exact text, since a file spells the same few again and again. */
  readonly knownTypes: Map<string, Type> = new Map();
  readonly #context: Context;
  readonly #resources: Map<string, Resource> = new Map();

  constructor(context: Context) {
    this.#context = context;
  }

  /** The builtin resource that this source calls `name`. It is renamed if another source has used that name. */
  resource(name: string): Resource {
    const resource = this.#resources.get(name) ?? Resource.create(this.#context, name);
    this.#resources.set(name, resource);
    return resource;
  }
}
