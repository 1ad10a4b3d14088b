import type { Point } from "../../../views/galaxy/schema.ts";

// What the stage is given to draw. Colours are `#rrggbb`, and `light` runs from 0 to 1.

export const RINGS = ["explored", "understood", "selected"] as const;

export interface Body {
  /** A module's path or a symbol's id. */
  id: string;
  at: Point;
  radius: number;
  glow: number;
  colour: string;
  light: number;
  planet?: boolean;
  ring?: (typeof RINGS)[number];
  label: string;
  /** A word before the label, such as a step's number. */
  tag?: string;
  /** The higher get their labels first. Without one, a body is labelled only when pointed at. */
  rank?: number;
}

/** From this rank up, a label may cover other bodies rather than be left out. */
export const ESSENTIAL = 1000;

export interface SkyDisc {
  at: Point;
  radius: number;
}

/** Decoration. */
export interface Cloud extends SkyDisc {
  colour: string;
  light: number;
  seed: number;
  form: "sky" | "spiral" | "haze";
}

export interface SkyCaption extends SkyDisc {
  id: string;
  text: string;
  detail?: string;
  colour: string;
  kind: "region" | "cluster" | "nested" | "orbit";
  /** A cluster's outermost stars. */
  rim: Point[];
  parent?: SkyCaption;
  /** None of its stars is lit. */
  dim?: boolean;
}

/** It points from the user to what it uses. */
export interface DrawnArc {
  from: Point;
  to: Point;
  colour: string;
  light: number;
  dashed: boolean;
  bold?: boolean;
}

export interface Picture {
  /** Which space its points are in: the sky, or a module's path for its system. */
  space: string;
  bodies: Body[];
  clouds: Cloud[];
  captions: SkyCaption[];
  arcs: DrawnArc[];
  /** The radii of circles around the origin. */
  orbits: number[];
  /** What the camera should take in. */
  subject: SkyDisc[];
  /** How far all of it reaches from the origin. */
  extent: number;
}
