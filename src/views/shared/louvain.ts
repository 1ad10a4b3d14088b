import graphology from "graphology";
import louvainModule from "graphology-communities-louvain";

// Both are CommonJS, and their types describe a `default` that Node does not give.
export const Graph = graphology as unknown as typeof graphology.default;
export const louvain = louvainModule as unknown as typeof louvainModule.default;
