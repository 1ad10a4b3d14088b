import type { Language, Tree } from "web-tree-sitter";
import { DEEPEST_SYNTAX } from "./limits.ts";

/** A tree-sitter node copied out of WebAssembly, where each property read would be a call. */
export interface SyntaxNode {
  type: string;
  field: string | undefined;
  start: number;
  end: number;
  /** Named nodes only, comments left out. */
  children: readonly SyntaxNode[];
  /** Its own keywords and operators. */
  tokens: readonly string[];
}

export interface SyntaxTree {
  /** What was parsed, which an adapter may have altered to suit the grammar. */
  text: string;
  root: SyntaxNode;
  /** The root and all that is under it, each before those that it holds, and how deep each lies. */
  nodes: SyntaxNode[];
  depths: number[];
  comments: SyntaxNode[];
  /** The offsets of the syntax errors. */
  errors: number[];
}

type Move = "goto_first_child" | "goto_next_sibling" | "goto_parent";
type Reading = "current_node_type_id" | "current_field_id" | "current_node_is_missing" | "start_index" | "end_index";

/**
 * What `TreeCursor` calls. They work on the cursor that was used last, which that class copies in and out around
 * each call, at more than the call's own cost. They are no public interface, so the library's version is pinned.
 */
export type CursorFunctions = Record<`_ts_tree_cursor_${Move | Reading | "delete"}_wasm`, (tree: number) => number>;

/** A formatter adds and drops these without changing the meaning. */
const LAYOUT_TOKENS = new Set([",", "(", ")", ";", "\n"]);

/** Most nodes are leaves, which share this. */
const NONE: readonly never[] = [];

function kindOf(language: Language, id: number): "node" | "comment" | "token" | "layout" {
  const type = language.types[id] ?? "ERROR";
  if (type !== "ERROR" && !language.nodeTypeIsNamed(id)) return LAYOUT_TOKENS.has(type) ? "layout" : "token";
  return type.endsWith("comment") || type === "line_continuation" ? "comment" : "node";
}

export function treeCopier(
  language: Language,
  wasm: CursorFunctions,
): (tree: Tree, offset: number) => Omit<SyntaxTree, "text"> {
  const { types, fields } = language;
  const kinds = Array.from(types, (_, id) => kindOf(language, id));
  const {
    _ts_tree_cursor_goto_first_child_wasm: toFirstChild,
    _ts_tree_cursor_goto_next_sibling_wasm: toNextSibling,
    _ts_tree_cursor_goto_parent_wasm: toParent,
    _ts_tree_cursor_current_node_type_id_wasm: typeId,
    _ts_tree_cursor_current_field_id_wasm: fieldId,
    _ts_tree_cursor_current_node_is_missing_wasm: isMissing,
    _ts_tree_cursor_start_index_wasm: startIndex,
    _ts_tree_cursor_end_index_wasm: endIndex,
    _ts_tree_cursor_delete_wasm: deleteCursor,
  } = wasm;

  const copy = (address: number, type: string, offset: number): SyntaxNode => ({
    type,
    field: fields[fieldId(address)] ?? undefined,
    start: startIndex(address) + offset,
    end: endIndex(address) + offset,
    children: NONE,
    tokens: NONE,
  });

  function copyAll(address: number, offset: number, hasError: boolean): Omit<SyntaxTree, "text"> {
    const comments: SyntaxNode[] = [];
    const errors: number[] = [];
    const root = copy(address, types[typeId(address)] ?? "ERROR", offset);
    if (root.type === "ERROR") errors.push(root.start);
    const [nodes, depths] = [[root], [0]];
    const parents: SyntaxNode[] = [];
    let parent: SyntaxNode | undefined = toFirstChild(address) ? root : undefined;
    while (parent) {
      const id = typeId(address);
      const type = types[id] ?? "ERROR";
      const kind = kinds[id] ?? "node";
      if (hasError && (type === "ERROR" || isMissing(address))) errors.push(startIndex(address) + offset);
      if (kind === "node") {
        const node = copy(address, type, offset);
        nodes.push(node);
        depths.push(parents.length + 1);
        if (parent.children === NONE) parent.children = [node];
        else (parent.children as SyntaxNode[]).push(node);
        if (toFirstChild(address)) {
          if (parents.push(parent) >= DEEPEST_SYNTAX) throw new RangeError("the syntax tree is too deep");
          parent = node;
          continue;
        }
      } else if (kind === "token") {
        if (parent.tokens === NONE) parent.tokens = [type];
        else (parent.tokens as string[]).push(type);
      } else if (kind === "comment") comments.push(copy(address, type, offset));
      while (parent && !toNextSibling(address)) {
        parent = parents.pop();
        toParent(address);
      }
    }
    return { root, nodes, depths, comments, errors };
  }

  return (tree, offset) => {
    const { hasError } = tree.rootNode;
    const address = (tree as unknown as number[])[0] as number;
    tree.walk();
    const copied = copyAll(address, offset, hasError);
    // Not through the class, whose copy of the cursor is out of date.
    deleteCursor(address);
    return copied;
  };
}
