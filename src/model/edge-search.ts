import type { Edge, Graph } from "./graph.ts";

// A graph from the cache decodes its edges when they are first read. A question about one symbol needs few of them, and
// finds those sooner by searching the stored bytes.

/** Gives nothing once it is quicker to decode all edges. */
type EdgeSearch = (text: string) => Edge[] | undefined;

const searches = new WeakMap<Graph, EdgeSearch>();

export const offerEdgeSearch = (graph: Graph, search: EdgeSearch): void => void searches.set(graph, search);

/** Every edge with a text in one of its fields, among others, in the graph's order. Nothing if all must be read. */
export const edgesThatMayHold = (graph: Graph, text: string): Edge[] | undefined => searches.get(graph)?.(text);
