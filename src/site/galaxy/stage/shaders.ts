// Everything adds light to a dark sky, so nothing needs sorting or a depth buffer.

const SIZE_POWER = 0.62;
const SMALLEST = 1.3;
const LARGEST_SCALE = 30;

/** Bodies grow more slowly than the gaps between them, so that far ones stay visible and near ones leave room. */
export const pixelRadiusOf = (radius: number, pixelsPerUnit: number): number =>
  Math.max(radius * Math.min(pixelsPerUnit, LARGEST_SCALE) ** SIZE_POWER, SMALLEST);

const SCREEN = /* glsl */ `
uniform vec2 viewport;
vec4 clipOf(vec3 point) { return projectionMatrix * modelViewMatrix * vec4(point, 1.0); }
vec4 shifted(vec4 clip, vec2 pixels) { return clip + vec4(2.0 * pixels / viewport * clip.w, 0.0, 0.0); }
`;

export const BODY = {
  vertexShader: /* glsl */ `${SCREEN}
attribute vec3 at, colour;
attribute vec4 look; // radius, glow, light, ring
attribute float planet;
varying vec2 pixel;
varying vec3 tint;
varying vec4 shape;
varying float reach, solid;
void main() {
  vec4 clip = clipOf(at);
  float scale = projectionMatrix[1][1] * viewport.y / 2.0 / max(clip.w, 0.001);
  float radius = max(look.x * pow(min(scale, ${LARGEST_SCALE}.0), ${SIZE_POWER}), ${SMALLEST});
  reach = max(radius * (2.2 + 4.0 * look.y), look.w > 0.0 ? radius * 1.25 + 14.0 : 0.0);
  pixel = position.xy * reach;
  tint = colour;
  shape = vec4(radius, look.yzw);
  solid = planet;
  gl_Position = shifted(clip, pixel);
}`,
  fragmentShader: /* glsl */ `
varying vec2 pixel;
varying vec3 tint;
varying vec4 shape;
varying float reach, solid;
float band(float offset, float width) { return 1.0 - smoothstep(width - 0.6, width + 0.6, abs(offset)); }
void main() {
  float radius = shape.x, glow = shape.y, ring = shape.w;
  float away = length(pixel), d = away / radius;
  float fade = pow(max(1.0 - away / reach, 0.0), 2.0);
  vec3 light;
  if (solid > 0.5) {
    vec2 face = pixel / radius;
    float lit = dot(vec3(face, sqrt(max(1.0 - d * d, 0.0))), vec3(-0.45, 0.55, 0.7));
    float disc = band(away, radius);
    light = disc * (tint * (0.3 + 0.75 * max(lit, 0.0)) + 0.3 * pow(max(lit, 0.0), 10.0));
    light += (1.0 - disc) * tint * fade * glow * 0.7;
  } else {
    vec2 arm = abs(pixel) / (0.45 + radius * 0.035);
    float spikes = (exp(-arm.x) + exp(-arm.y)) * smoothstep(0.45, 0.9, glow) * fade;
    light = tint * (1.0 - smoothstep(0.45, 1.1, d)) * (0.75 + 0.15 * glow);
    light += exp(-d * d * 5.0) * (0.25 + 0.8 * glow);
    light += tint * fade * (0.25 + 1.0 * glow) / (1.0 + d * 0.55);
    light += mix(tint, vec3(1.0), 0.5) * spikes * 0.9;
  }
  light *= shape.z;
  float beyond = away - radius * 1.25;
  if (ring > 2.5) light += band(beyond - 6.0, 0.8);
  else if (ring > 1.5) light += vec3(1.0, 0.8, 0.3) * (band(beyond - 3.0, 0.9) + 0.35 * exp(-pow((beyond - 3.0) / 4.0, 2.0))) * shape.z;
  else if (ring > 0.5) light += vec3(0.55, 0.65, 0.9) * band(beyond - 3.0, 0.4) * 0.7 * shape.z;
  gl_FragColor = vec4(light, 1.0);
}`,
};

export const CLOUD_FORMS = ["sky", "spiral", "haze"] as const;

/** How tightly arms wind. The dust follows the same curve. */
export const WINDING = 3.4;

export const CLOUD = {
  vertexShader: /* glsl */ `
attribute vec3 at, colour;
attribute vec4 look; // radius, light, seed, form
varying vec2 spot;
varying vec3 tint, shape;
void main() {
  spot = position.xy;
  tint = colour;
  shape = look.yzw;
  gl_Position = projectionMatrix * modelViewMatrix * vec4(at + vec3(position.x, 0.0, position.y) * look.x, 1.0);
}`,
  fragmentShader: /* glsl */ `
uniform sampler2D grain;
uniform float clearness;
varying vec2 spot;
varying vec3 tint, shape;
float noise(vec2 p) {
  vec2 f = fract(p);
  return texture2D(grain, (floor(p) + f * f * (3.0 - 2.0 * f) + 0.5) / 64.0).r;
}
void main() {
  float r = length(spot), seed = shape.y;
  if (r > 1.0) discard;
  float twist = log(r + 0.08) * ${WINDING} + seed * 6.2832;
  float turn = twist * 0.45;
  vec2 p = mat2(cos(turn), -sin(turn), sin(turn), cos(turn)) * spot * 4.5 + seed * 57.0;
  float wisp = 0.46 * noise(p) + 0.28 * noise(p * 2.1) + 0.17 * noise(p * 4.7) + 0.09 * noise(p * 11.0);
  float arms = pow(0.5 + 0.5 * cos(2.0 * (atan(spot.y, spot.x) - twist) + (wisp - 0.5) * 3.0), 1.6);
  float edge = 1.0 - smoothstep(0.3, 1.0, r);
  vec3 light;
  if (shape.z < 0.5) {
    vec3 hue = mix(vec3(0.62, 0.3, 0.75), tint, smoothstep(0.05, 0.6, r + (wisp - 0.5) * 0.7));
    light = hue * edge * (0.05 + 0.55 * arms * wisp * wisp * smoothstep(0.0, 0.2, r) + 0.1 * exp(-r * r * 9.0));
  } else if (shape.z < 1.5) {
    light = tint * edge * (0.07 + 0.75 * mix(0.6, arms, smoothstep(0.0, 0.3, r)) * wisp * wisp);
    light += mix(tint, vec3(1.0), 0.3) * 0.1 * exp(-r * r * 22.0);
  } else {
    light = tint * (1.0 - smoothstep(0.5, 1.0, r)) * (0.04 + 0.3 * wisp * wisp);
  }
  float dither = texture2D(grain, gl_FragCoord.xy / 64.0).r - 0.5;
  gl_FragColor = vec4(max(light * shape.x * clearness + dither * edge / 255.0, 0.0), 1.0);
}`,
};

export const DUST = {
  vertexShader: /* glsl */ `
uniform float pixelRatio;
attribute vec3 colour;
varying vec3 tint;
void main() {
  tint = colour;
  gl_PointSize = 1.25 * pixelRatio;
  gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}`,
  fragmentShader: /* glsl */ `
varying vec3 tint;
void main() { gl_FragColor = vec4(tint, 1.0); }`,
};

/** `position` is how far along the arc, which side of it, and for the arrowhead how far ahead or behind. */
export const ARC = {
  vertexShader: /* glsl */ `${SCREEN}
attribute vec3 from, to, colour;
attribute vec3 look; // light, dashed, width
varying vec3 tint;
varying vec4 stroke;
vec4 along(float t) {
  vec3 span = to - from;
  vec3 bow = vec3(-span.z * 0.1, length(span) * 0.12, span.x * 0.1);
  return clipOf(mix(from, to, t) + bow * 4.0 * t * (1.0 - t));
}
vec2 screenOf(vec4 clip) { return clip.xy / max(clip.w, 0.001) * viewport / 2.0; }
void main() {
  vec4 clip = along(position.x);
  vec2 ahead = normalize(screenOf(along(position.x + 0.01)) - screenOf(clip) + 1e-6);
  float span = min(distance(screenOf(along(0.0)), screenOf(along(1.0))), 4000.0);
  bool isHead = position.z != 0.0;
  float size = isHead ? min(2.2 + look.z * 1.6, span / 8.0) : look.z + 0.6;
  tint = colour * look.x * (isHead ? 1.0 : 0.55 + 0.45 * position.x);
  stroke = isHead ? vec4(0.0, 9.0, 0.0, 0.0) : vec4(position.y * size, look.z, position.x * span, look.y);
  gl_Position = shifted(clip, (vec2(-ahead.y, ahead.x) * position.y + ahead * position.z) * size);
}`,
  fragmentShader: /* glsl */ `
varying vec3 tint;
varying vec4 stroke;
void main() {
  if (stroke.w > 0.5 && fract(stroke.z / 10.0) > 0.5) discard;
  gl_FragColor = vec4(tint * clamp(stroke.y + 0.5 - abs(stroke.x), 0.0, 1.0), 1.0);
}`,
};

export const ORBIT = {
  vertexShader: /* glsl */ `
attribute float radius;
varying vec2 spot;
void main() {
  spot = position.xy * 1.05;
  gl_Position = projectionMatrix * modelViewMatrix * vec4(vec3(spot.x, 0.0, spot.y) * radius, 1.0);
}`,
  fragmentShader: /* glsl */ `
varying vec2 spot;
void main() {
  float r = length(spot);
  float line = max(1.0 - abs(r - 1.0) / fwidth(r), 0.0);
  gl_FragColor = vec4(vec3(0.45, 0.55, 0.95) * (0.22 * line + 0.014 * step(r, 1.0)), 1.0);
}`,
};
