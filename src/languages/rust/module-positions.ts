/** A file's place in one crate's module tree. A file may have several. */
export interface ModulePosition {
  file: string;
  root: string;
  /** Where its `mod x;` items are looked for. */
  folder: string;
  /** The module that declares it: a scope of another file. */
  parent?: { place: ModulePosition; scope: number };
  /** Which of that file's top-level bindings declares it, and whether that has `#[macro_use]` or a build condition. */
  declaredBy?: { position: number; exposesMacros: boolean; isConditional: boolean };
  /** The modules that it declares. */
  children: ModulePosition[];
}
