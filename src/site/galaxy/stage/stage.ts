import { MOUSE, PerspectiveCamera, TOUCH, Vector3, WebGLRenderer } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Picture } from "../pictures/picture.ts";
import type { Pose } from "../view.ts";
import { aim, between, poseToFit } from "./framing.ts";
import type { Projection } from "./label-places.ts";
import { Labels } from "./labels.ts";
import { Scenery } from "./scenery.ts";

const FOV = 30;
const NIGHT = "#05060f";
const TILT = { wide: 0.78, tall: 0.35, least: 0.02, most: 1.45 };
const NEAREST = 30;
const FLIGHT_MS = 750;
const LONGEST_CLICK = 6;

export interface StageEvents {
  /** A click on a body, a caption, or neither. */
  onPick(picked: { body?: string; caption?: string }): void;
  /** A double click. */
  onOpen(body: string): void;
  /** The reader has moved the camera. */
  onMove(pose: Pose): void;
}

/** Draws a picture and moves the camera through it. It draws a frame only when something has changed. */
export class Stage {
  readonly #renderer: WebGLRenderer;
  readonly #camera = new PerspectiveCamera(FOV);
  readonly #controls: OrbitControls;
  readonly #scenery = new Scenery();
  readonly #labels: Labels;
  readonly #events: StageEvents;
  readonly #canvas: HTMLCanvasElement;
  readonly #resizes = new ResizeObserver(() => this.#resize());
  #screen = { width: 1, height: 1 };
  #picture?: Picture;
  #flight?: { from: Pose; to: Pose; start?: number };
  /** The camera is where `fit` put it, and so follows the size of the screen. */
  #isFitted = false;
  #pointedAt?: string;
  #nextFrame?: number;
  #hasDrawn = false;

  /** Throws where there is no WebGL. */
  constructor(canvas: HTMLCanvasElement, labelLayer: HTMLElement, events: StageEvents) {
    this.#renderer = new WebGLRenderer({ canvas, depth: false });
    this.#renderer.setClearColor(NIGHT);
    this.#canvas = canvas;
    this.#events = events;
    this.#labels = new Labels(labelLayer);
    this.#controls = Object.assign(new OrbitControls(this.#camera, canvas), {
      zoomToCursor: true,
      screenSpacePanning: false,
      rotateSpeed: 0.6,
      minDistance: NEAREST,
      minPolarAngle: TILT.least,
      maxPolarAngle: TILT.most,
      mouseButtons: { LEFT: MOUSE.ROTATE, MIDDLE: MOUSE.DOLLY, RIGHT: MOUSE.PAN },
      touches: { ONE: TOUCH.ROTATE, TWO: TOUCH.DOLLY_PAN },
    });
    this.#listen();
    this.#resize();
    this.#resizes.observe(canvas);
  }

  dispose(): void {
    cancelAnimationFrame(this.#nextFrame ?? 0);
    this.#resizes.disconnect();
    this.#controls.dispose();
    this.#renderer.dispose();
  }

  show(picture: Picture): void {
    const before = this.#picture;
    this.#picture = picture;
    this.#scenery.show(picture);
    this.#resize();
    if (before?.space !== picture.space) {
      // A system is flown into from afar, and the sky is backed out into.
      const [x, y, z, distance, turn, tilt] = this.#fitted(true);
      const left = picture.bodies.find(({ id }) => id === before?.space)?.at;
      this.#flight = undefined;
      this.#place(left ? [...left, 2 * NEAREST, turn, tilt] : [x, y, z, distance * (before ? 4 : 1), turn, tilt]);
    }
    this.#redraw();
  }

  /** Flies to the picture's subject. */
  fit(fromAbove = false): void {
    this.flyTo(this.#fitted(fromAbove));
    this.#isFitted = true;
  }

  flyTo(to: Pose): void {
    const from = this.#pose();
    const isThere = to.every((part, index) => Math.abs(part - (from[index] ?? 0)) < 0.02);
    const jumps = isThere || !this.#hasDrawn || matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#isFitted = false;
    this.#flight = jumps ? undefined : { from, to };
    if (jumps) this.#place(to);
    this.#redraw();
  }

  /** Turns and tilts in radians, zooms by a factor, and pans by shares of the screen's height. */
  nudge({ turn = 0, tilt = 0, zoom = 1, right = 0, up = 0 }): void {
    const [x, y, z, distance, angle, slant] = this.#flight?.to ?? this.#pose();
    const span = 2 * distance * Math.tan((FOV * Math.PI) / 360);
    const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);
    this.#place([
      x + (right * Math.cos(angle) - up * Math.sin(angle)) * span,
      y,
      z - (right * Math.sin(angle) + up * Math.cos(angle)) * span,
      clamp(distance * zoom, NEAREST, this.#controls.maxDistance),
      angle + turn,
      clamp(slant + tilt, TILT.least, TILT.most),
    ]);
    this.#takeOver();
    this.#events.onMove(this.#pose());
  }

  #listen(): void {
    const canvas = this.#canvas;
    let pressed = { x: 0, y: 0 };
    let hasMoved = false;
    let lastClicked: string | undefined;
    const pick = ({ offsetX, offsetY, pointerType }: PointerEvent) =>
      this.#labels.pick(offsetX, offsetY, pointerType === "touch" ? 18 : 8);

    this.#controls.addEventListener("change", () => {
      hasMoved = true;
      this.#takeOver();
    });
    this.#controls.addEventListener("start", () => {
      hasMoved = false;
    });
    this.#controls.addEventListener("end", () => hasMoved && this.#events.onMove(this.#pose()));
    canvas.addEventListener("pointerdown", ({ clientX: x, clientY: y }) => {
      pressed = { x, y };
    });
    canvas.addEventListener("click", (event) => {
      if (event.detail > 1 || Math.hypot(event.clientX - pressed.x, event.clientY - pressed.y) > LONGEST_CLICK) return;
      const { body, caption } = pick(event as PointerEvent);
      lastClicked = body?.id;
      this.#events.onPick({ body: body?.id, caption: caption?.id });
    });
    // The first click has set the camera moving, so the second may land anywhere.
    canvas.addEventListener("dblclick", () => lastClicked && this.#events.onOpen(lastClicked));
    canvas.addEventListener("pointermove", (event) => {
      const { body, caption } = event.buttons === 0 ? pick(event) : {};
      canvas.style.cursor = body || (caption && caption.kind !== "orbit") ? "pointer" : "";
      this.#pointAt(body?.id);
    });
    canvas.addEventListener("pointerleave", () => this.#pointAt(undefined));
    canvas.addEventListener("webglcontextrestored", () => {
      this.#renderer.setClearColor(NIGHT);
      this.#redraw();
    });
  }

  #pointAt(id: string | undefined): void {
    if (id === this.#pointedAt) return;
    this.#pointedAt = id;
    this.#label();
  }

  #takeOver(): void {
    this.#flight = undefined;
    this.#isFitted = false;
    this.#redraw();
  }

  #pose(): Pose {
    const offset = this.#camera.position.clone().sub(this.#controls.target);
    const tilt = Math.acos(offset.y / (offset.length() || 1));
    return [...this.#controls.target.toArray(), offset.length(), Math.atan2(offset.x, offset.z), tilt];
  }

  #place(pose: Pose): void {
    this.#controls.target.set(pose[0], pose[1], pose[2]);
    aim(this.#camera, pose);
  }

  #fitted(fromAbove: boolean): Pose {
    const isTall = this.#screen.height > this.#screen.width;
    const usual = isTall ? [Math.PI / 2, TILT.tall] : [0, TILT.wide];
    const [turn = 0, tilt = 0] = fromAbove ? usual : (this.#flight?.to ?? this.#pose()).slice(4);
    return poseToFit(this.#picture?.subject ?? [], FOV, this.#screen, turn, tilt);
  }

  #resize(): void {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    if (width === 0 || height === 0 || (width === this.#screen.width && height === this.#screen.height)) return;
    this.#screen = { width, height };
    const { viewport, pixelRatio } = this.#scenery.uniforms;
    pixelRatio.value = Math.min(devicePixelRatio, 2);
    viewport.value.set(width, height);
    this.#renderer.setDrawingBufferSize(width, height, pixelRatio.value);
    this.#camera.aspect = width / height;
    if (this.#isFitted) this.fit();
    if (this.#picture) this.#redraw();
  }

  #redraw(): void {
    this.#canvas.ariaBusy = "true";
    this.#nextFrame ??= requestAnimationFrame((now) => this.#draw(now));
  }

  #draw(now: number): void {
    this.#nextFrame = undefined;
    this.#hasDrawn = true;
    const flight = this.#flight;
    if (flight) {
      flight.start ??= now;
      const progress = Math.min((now - flight.start) / FLIGHT_MS, 1);
      this.#place(between(flight.from, flight.to, progress));
      if (progress < 1) this.#redraw();
      else this.#flight = undefined;
    }
    const extent = this.#picture?.extent ?? 1;
    const distance = this.#pose()[3];
    this.#controls.maxDistance = 20 * extent;
    this.#camera.near = distance / 50;
    this.#camera.far = distance + 10 * extent;
    this.#camera.updateProjectionMatrix();
    // Seen from close by, a cloud would only be fog behind the names.
    this.#scenery.uniforms.clearness.value = Math.min(0.4 + distance / extent / 4, 1);
    this.#renderer.render(this.#scenery.scene, this.#camera);
    this.#label();
    this.#canvas.ariaBusy = String(this.#flight !== undefined);
  }

  #label(): void {
    if (!this.#picture) return;
    const { width, height } = this.#screen;
    const focal = height / 2 / Math.tan((FOV * Math.PI) / 360);
    const seen = new Vector3();
    const project: Projection = (point) => {
      seen.fromArray(point).applyMatrix4(this.#camera.matrixWorldInverse);
      const scale = focal / -seen.z;
      return -seen.z < this.#camera.near
        ? undefined
        : { x: width / 2 + seen.x * scale, y: height / 2 - seen.y * scale, scale };
    };
    this.#labels.place(this.#picture, project, this.#screen, this.#pointedAt);
  }
}
