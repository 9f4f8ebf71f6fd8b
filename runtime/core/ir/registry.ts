/** A dialect or a pass whose code is imported only when it is wanted. */
export interface RegistryEntry<Loaded> {
  readonly name: string;
  /** The names of the dialects that are loaded along with it. */
  readonly dependentDialects: readonly string[];
  load(): Promise<Loaded>;
  /** A form of a pass that imports less, and works only once its `prepare` has been awaited. */
  loadOnDemand?(): Promise<Loaded>;
}
