import { camelCase, pascalCase, tagKey } from "../../../model/components.ts";
import type { Expr } from "../../contract/facts.ts";
import type { Span } from "../../shared/facts-builder.ts";
import { words } from "../../shared/tables.ts";
import { callAt } from "../calls.ts";
import type { Walker } from "../walker.ts";
import type { MarkupReader, MarkupRules } from "./reader.ts";
import { templateLanguage } from "./scanner.ts";
import type { Attribute, Element, MarkupNode } from "./tree.ts";
import { optionOf, optionsIn } from "./vue-instance.ts";

// See https://vuejs.org/guide/essentials/template-syntax.html and https://vuejs.org/api/sfc-script-setup.html.

/** The elements of HTML, SVG and MathML, and those of Vue itself. Any other tag is a component. */
const NATIVE = new Set(
  words(`a abbr address area article aside audio b base bdi bdo big blockquote body br button canvas caption center cite
    code col colgroup data datalist dd del details dfn dialog div dl dt em embed fieldset figcaption figure font footer
    form h1 h2 h3 h4 h5 h6 head header hgroup hr html i iframe img input ins kbd label legend li link main map mark menu
    meta meter nav noscript object ol optgroup option output p param picture pre progress q rp rt ruby s samp script
    search section select small source span strike strong style sub summary sup table tbody td textarea tfoot th thead
    time title tr track tt u ul var video wbr svg animate animateMotion animateTransform circle clipPath defs desc ellipse
    filter foreignObject g image line linearGradient marker mask metadata mpath path pattern polygon polyline
    radialGradient rect set stop switch symbol text textPath tspan use view math mfrac mi mn mo mroot mrow msqrt msub msup
    mtext template slot component Component transition Transition transition-group TransitionGroup keep-alive KeepAlive
    teleport Teleport suspense Suspense`),
);
const OWN_DIRECTIVES = /^(bind|on|slot|for|if|else-if|else|show|model|html|text|once|pre|cloak|memo|is)$/;
const SHORTHANDS: Record<string, string> = { ":": "bind", ".": "bind", "@": "on", "#": "slot" };

/** Where a template finds its components and directives. */
export interface Registry {
  /** The scope of the component's options. */
  options?: number;
  /** With `<script setup>`, the script's own names count. */
  seesScript: boolean;
}

/** What a name is registered as, in any of the spellings that Vue tries. */
function registered(w: Walker, registry: Registry, option: string, name: string, inScript = name): Expr | undefined {
  const spellings = (of: string): string[] => [of, camelCase(of), pascalCase(of)];
  const isValue = (each: string): boolean =>
    w.out
      .find(0, each)
      ?.bindings.some(
        ({ space, value }) =>
          space !== "type" && !(value?.is === "import" && w.out.facts.imports[value.import]?.timing === "type"),
      ) ?? false;
  const own = registry.seesScript ? spellings(inScript).find(isValue) : undefined;
  if (own) return w.within({ scope: 0 }, () => w.valueName(own));
  const scope = optionsIn(w.out, optionOf(w.out, registry.options, option)?.value);
  const listed = scope === undefined ? undefined : spellings(name).find((each) => w.out.find(scope, each));
  return scope === undefined || !listed ? undefined : { is: "name", name: listed, scope };
}

function callComponent(reader: MarkupReader, registry: Registry, name: string, at: number): void {
  const { w } = reader;
  if (NATIVE.has(name) || /^fe[A-Z]|:/.test(name)) return;
  if (name.includes(".")) {
    reader.callNamed(name, at);
    return;
  }
  const own = registered(w, registry, "components", name);
  callAt(w, { target: own ?? { is: "name", name: tagKey(name), scope: 0 }, name, at });
  if (own) return;
  // The application may register it for all templates, which only a framework's rule can see.
  w.out.facts.writtenNames ??= [];
  w.out.facts.writtenNames.push({ kind: "component", name, line: w.out.lines.line(at) });
}

interface Directive extends Attribute {
  directive?: string;
  argument?: Span;
}

function withDirective(attribute: Attribute): Directive {
  const { name, at } = attribute;
  if (name === "slot-scope") return { ...attribute, directive: "slot" };
  const [, head, long, argument = ""] = /^(v-([^:.]+):?|[:.@#])(\[.*\]|[^.]*)/.exec(name) ?? [];
  if (!head) return attribute;
  const start = at + head.length;
  return { ...attribute, directive: long ?? SHORTHANDS[head], argument: { start, end: start + argument.length } };
}

/** `(item, index) in items`. The list is read before the names are declared. */
function loop(reader: MarkupReader, value: Span): void {
  const [[names, list] = [undefined, value]] = reader.splits(value, /\s(?:in|of)\s/g);
  const item: Expr = { is: "element", of: reader.value(list) };
  reader.w.context.scope = reader.w.out.scope("block", reader.w.context.scope);
  if (!names) return;
  const [start, end] = /^\s*\((.*)\)\s*$/ds.exec(reader.source(names))?.indices?.[1] ?? [0, names.end - names.start];
  reader.declare({ start: names.start + start, end: names.start + end }, item);
}

function apply(reader: MarkupReader, registry: Registry, element: Element, each: Directive): void {
  const { directive, argument, value, at } = each;
  const isDynamic = /^[Cc]omponent$/.test(element.name);
  if (!directive || !argument) {
    if (isDynamic && each.name === "is" && value) callComponent(reader, registry, reader.source(value), value.start);
    reader.attribute(each);
    return;
  }
  const subject = reader.source(argument);
  if (subject.startsWith("[")) reader.value({ start: argument.start + 1, end: argument.end - 1 });
  if (!OWN_DIRECTIVES.test(directive)) {
    const target = registered(reader.w, registry, "directives", directive, `v-${directive}`);
    if (target) callAt(reader.w, { target, name: `v-${directive}`, at });
  }
  if (directive === "slot" || directive === "for") return;
  if (!value) {
    // `:total` stands for `:total="total"`.
    if (directive === "bind" && /^[\w$]+$/.test(subject) && reader.parse(argument, "expression"))
      reader.value(argument);
  } else if ((directive === "on" && subject) || (isDynamic && subject === "is")) reader.handler(value);
  else reader.value(value);
}

export const vueRules = (registry: Registry): MarkupRules => ({
  element(reader, element) {
    const { w } = reader;
    const attributes = element.attributes.map(withDirective);
    const given = (wanted: string): Span | undefined => attributes.find((each) => each.directive === wanted)?.value;
    if (attributes.some(({ directive }) => directive === "pre")) return reader.passOver([element]);
    const [list, slot] = [given("for"), given("slot")];
    // In Vue 2's `slot-scope`, the element's own attributes see the slot's names too.
    const isEarly = attributes.some(({ name }) => name === "slot-scope");
    const declareSlot = (names: Span): void => {
      w.context.scope = w.out.scope("block", w.context.scope);
      reader.declare(names);
    };
    w.within({}, () => {
      if (slot && isEarly) declareSlot(slot);
      if (list) loop(reader, list);
      callComponent(reader, registry, element.name, element.at);
      for (const each of attributes) if (each.name !== "slot-scope") apply(reader, registry, element, each);
      if (slot && !isEarly) declareSlot(slot);
      reader.walk(element.children);
    });
  },
});

/** Walks the file's `<template>`. Its other blocks only count towards the hash. */
export function walkBlocks(reader: MarkupReader, blocks: MarkupNode[]): void {
  for (const block of blocks) {
    const language = block.is === "element" && block.name === "template" && templateLanguage(block, reader.text);
    if (language === "html") reader.walk([block]);
    else reader.passOver([block]);
    if (language && language !== "html")
      reader.flaws.push({ offset: block.at, message: "Only templates in HTML are read" });
  }
}
