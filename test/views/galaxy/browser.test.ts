import { describe, expect, onTestFinished, test } from "vitest";
import { analyze } from "../../../src/index.ts";
import { skyDataOf } from "../../../src/site/galaxy/publish.ts";
import { accessibilityFaults, hasChromium } from "../../site/chromium.ts";
import { buildFixture, ODD_FILES, SHOP } from "../../site/fixture.ts";
import { servedSite } from "../../site/served.ts";
import { scratch, write } from "../../support/repository.ts";
import { countDrawing, crowdedSky, labelsOn, middleBrightness, settled } from "./watch.ts";

const BASE_PATH = "/team/atlas/";
const FILES = { ...SHOP, "web/cart.test.ts": 'import { Cart } from "./cart.ts";\n\nnew Cart().total();\n' };
const EARLIER = {
  "web/tax.ts": 'import { CURRENCY } from "./cart.ts";\n\nexport function rate() {\n  return CURRENCY;\n}\n',
};

// With no graphics card, Chromium draws on the processor, and slowly.
describe.runIf(hasChromium())("the galaxy, in a browser", { timeout: 180_000 }, () => {
  const site = servedSite(BASE_PATH, (scratch) => buildFixture(scratch, FILES, BASE_PATH, EARLIER));

  /** The test also fails on an error of a shader, which only the console is told of. */
  async function newVisitor(options = {}) {
    const page = await site.newPage({ viewport: { width: 900, height: 560 }, reducedMotion: "reduce", ...options });
    const [faults, asked] = [[], []];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => asked.push(request.url()));
    await page.addInitScript(countDrawing);
    onTestFinished(() => expect(faults).toEqual([]));
    const open = async (hash = "") => {
      await page.goto(`${site.url}galaxy/#${hash}`);
      await settled(page);
    };
    const panel = page.getByRole("region", { name: "Details" });
    const heading = (name) => panel.getByRole("heading", { level: 2, name }).waitFor();
    return { page, asked, open, panel, heading };
  }

  const hashOf = (page) => decodeURIComponent(new URL(page.url()).hash);
  const label = async (page, id) => (await labelsOn(page)).find((each) => each.id === id);
  const drawn = (page) => page.evaluate("drawing");

  test("a click selects a star, a second enters it, and Back retraces both", async () => {
    const { page, asked, open, panel, heading } = await newVisitor();
    await open();
    const { x, y, width, height } = await label(page, "web/cart.ts");
    await page.mouse.click(x + width / 2, y + height / 2);
    await heading("cart.ts");
    await settled(page);
    expect(hashOf(page)).toBe("#focus=web/cart.ts");
    const [sky, side] = [await page.locator("canvas").boundingBox(), await panel.boundingBox()];
    expect(sky.x + sky.width).toBeLessThanOrEqual(side.x);
    expect((await label(page, "web/cart.ts")).classes).toContain("selected");
    expect(asked.filter((url) => url.includes("/systems/"))).toEqual([]);

    await panel.getByRole("link", { name: "Enter" }).click();
    await panel.getByRole("link", { name: "Cart.total" }).click();
    await heading("Cart.total");
    await settled(page);
    const names = (await labelsOn(page)).map(({ text }) => text);
    expect(names).toEqual(expect.arrayContaining(["cart.ts", "Cart", "Cart.total", "CURRENCY"]));
    await panel.getByRole("link", { name: "Show its impact" }).click();
    await panel.getByRole("link", { name: "buy.ts" }).waitFor();

    for (let step = 0; step < 3; step++) await page.goBack();
    await panel.getByRole("link", { name: "Journey here" }).waitFor();
    expect(hashOf(page)).toBe("#focus=web/cart.ts");
  });

  test("the keyboard finds, enters and leaves a star, and the camera's place survives a reload", async () => {
    const { page, open, heading } = await newVisitor();
    await open();
    await page.locator("canvas").focus();
    await page.keyboard.type("/tax");
    await page.keyboard.press("Enter");
    await heading("tax.ts");
    await page.keyboard.press("Enter");
    await page.getByRole("link", { name: "Back to the galaxy" }).waitFor();
    await page.keyboard.press("n");
    await heading("rate");
    for (let step = 0; step < 3; step++) await page.keyboard.press("Escape");
    await settled(page);
    const before = await label(page, "web/cart.ts");

    for (const key of ["ArrowUp", "Shift+ArrowRight", "Shift+ArrowRight", "-"]) await page.keyboard.press(key);
    await page.waitForURL(/#at=/);
    await settled(page);
    const moved = await label(page, "web/cart.ts");
    expect(Math.hypot(moved.x - before.x, moved.y - before.y)).toBeGreaterThan(20);
    await page.reload();
    await settled(page);
    expect(Math.abs((await label(page, "web/cart.ts")).x - moved.x)).toBeLessThan(4);
  });

  test("a journey is followed step by step, from the Home that the reader chose", async () => {
    const { page, open, panel } = await newVisitor();
    await open("journey=web/tax.ts");
    await page.getByRole("combobox", { name: "Home" }).selectOption("web/sell.ts");
    await panel.getByRole("button", { name: "Start" }).click();
    await expect.poll(() => panel.locator("[aria-current]").innerText()).toMatch(/web\/sell.ts:3\s+new Cart/);
    await panel.getByRole("button", { name: "Next" }).click();
    await expect.poll(() => panel.locator("[aria-current]").innerText()).toContain("web/cart.ts:11");
    await settled(page);
    expect(await label(page, "web/tax.ts")).toMatchObject({
      text: "2tax.ts",
      classes: expect.stringContaining("selected"),
    });
  });

  test("the guided tour lands on each stop, which is then explored", async () => {
    const { page, open, panel, heading } = await newVisitor();
    await open();
    await page.getByRole("link", { name: "Guided tour" }).click();
    await panel.getByRole("button", { name: "Expert" }).click();
    await panel.getByRole("button", { name: "Start" }).click();
    await heading("buy.ts");
    await panel.getByRole("button", { name: "Next" }).click();
    await heading("cart.ts");
    expect(await panel.getByRole("link", { name: "Learn this" }).getAttribute("href")).toMatch(/web\/cart.ts\/#L\d+$/);
    await panel.getByRole("button", { name: "Close" }).click();
    await settled(page);
    const explored = (await labelsOn(page)).filter(({ classes }) => classes.includes("explored"));
    expect(explored.map(({ id }) => id).sort()).toEqual(["web/buy.ts", "web/cart.ts"]);
  });

  test("a shared tour shows the sender's module, and an address whose Home is gone says so", async () => {
    const sender = await newVisitor();
    await sender.open("tour=0");
    await sender.page.getByRole("combobox", { name: "Home" }).selectOption("web/sell.ts");
    await sender.panel.getByRole("button", { name: "Start" }).click();
    await sender.heading("sell.ts");

    const { page, open, panel, heading } = await newVisitor();
    await open(hashOf(sender.page).slice(1));
    await heading("sell.ts");
    await open("tour=1&home=web/gone.ts");
    await panel.getByText("“web/gone.ts”, which is no longer a Home").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await panel.getByRole("link", { name: "Start from today's Home" }).click();
    await heading("buy.ts");
  });

  test("the guided tour asks each stop's checks, and passing them counts as it does on the module's page", async () => {
    const { page, open, panel, heading } = await newVisitor();
    await open("tour=2");
    await heading("cart.ts");
    await panel.getByText("Answer them all").waitFor();
    for (const check of await panel.locator(".checks fieldset").all())
      await check
        .getByRole("button")
        .nth(Number(await check.getAttribute("data-answer")))
        .press("Enter");
    await panel.getByText("Understood. The mark stays").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await panel.getByRole("button", { name: "Next" }).click();
    await panel.getByText("Answer them all").waitFor();
    await page.goto(`${site.url}modules/web/cart.ts/`);
    await page.getByText("Understood. The mark stays").waitFor();
  });

  test("passing a module's checks lights its star, and a change to the file dims it", async () => {
    const { page, open } = await newVisitor();
    const star = async () => {
      await page.goto("about:blank");
      const { stars } = await (await fetch(`${site.url}galaxy/sky.json.gz`)).json();
      await open(`colour=progress&at=${stars.find((each) => each.path === "web/cart.ts").at},150,0,0.7`);
      return { light: await middleBrightness(page), ...(await label(page, "web/cart.ts")) };
    };
    const unvisited = await star();

    await page.goto(`${site.url}modules/web/cart.ts/`);
    await page.locator(".checks[data-standing]").waitFor();
    for (const check of await page.locator(".checks fieldset").all())
      await check
        .getByRole("button")
        .nth(Number(await check.getAttribute("data-answer")))
        .click();
    const lit = await star();
    expect(lit.classes).toContain("understood");
    expect(lit.light).toBeGreaterThan(2 * unvisited.light);

    const dir = write({ ...FILES, "web/cart.ts": FILES["web/cart.ts"].replace("100", "200") });
    const { atlas } = await analyze({ dir, out: scratch(), cache: false, jobs: 1 });
    await page.route("**/sky.json.gz", (route) =>
      route.fulfill({ json: skyDataOf(atlas, atlas.galaxy, () => undefined) }),
    );
    const dimmed = await star();
    expect(dimmed.classes).not.toContain("understood");
    expect(dimmed.light).toBeLessThan(lit.light / 2);
  });

  test("10,000 modules take few draw calls, no frames while idle, and labels that never overlap", async () => {
    const { page, open } = await newVisitor();
    const sky = crowdedSky(10_000);
    await page.route("**/sky.json.gz", (route) => route.fulfill({ json: sky }));
    await page.route("**/notes/*", (route) => route.fulfill({ json: [] }));
    for (const hash of ["", `cluster=${sky.clusters[1].id}`, `focus=${sky.stars[0].path}`]) {
      await open(hash);
      const labels = await labelsOn(page);
      const overlaps = (a, b) =>
        a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
      expect(labels.length).toBeGreaterThan(10);
      expect(labels.filter((a) => labels.some((b) => a !== b && overlaps(a, b)))).toEqual([]);
    }
    const before = await drawn(page);
    expect(before.mostInstances).toBe(10_000);
    expect(before.mostCalls).toBeLessThan(30);
    await page.mouse.move(300, 300);
    await page.waitForTimeout(1000);
    expect(await drawn(page)).toEqual(before);
    await page.mouse.wheel(0, -200);
    await expect.poll(async () => (await drawn(page)).frames).toBeGreaterThan(before.frames);
  });

  test("the camera flies, and comes to rest, unless motion is reduced", async () => {
    const framesOfFlight = async (reducedMotion) => {
      const { page, open } = await newVisitor({ reducedMotion, viewport: { width: 500, height: 500 } });
      await open("at=0,0,0,300,0,0.7");
      const before = (await drawn(page)).frames;
      await open("at=0,0,0,100,1,0.7");
      return (await drawn(page)).frames - before;
    };
    expect(await framesOfFlight("reduce")).toBe(1);
    expect(await framesOfFlight("no-preference")).toBeGreaterThan(1);
  });

  test("a phone selects by touch, with the panel beneath the sky", async () => {
    const { page, open, panel, heading } = await newVisitor({
      viewport: { width: 360, height: 700 },
      hasTouch: true,
      isMobile: true,
    });
    await open();
    const { x, y, width, height } = await label(page, "web/cart.ts");
    await page.touchscreen.tap(x + width / 2, y + height / 2);
    await heading("cart.ts");
    const sky = await page.locator("canvas").boundingBox();
    expect(sky.y + sky.height).toBeLessThanOrEqual((await panel.boundingBox()).y);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
  });

  test("odd names open, the last changes light up, and a language with nothing to draw offers all again", async () => {
    const { page, open, panel, heading } = await newVisitor();
    for (const enter of ODD_FILES) {
      await open(`${new URLSearchParams({ enter })}`);
      await panel.getByText(enter, { exact: true }).waitFor();
    }
    await open("changes=1");
    await heading("1 module changed");
    await panel.getByRole("link", { name: "cart.ts" }).waitFor();
    await open("tour=1&language=python");
    await panel.getByText("Home, which is written in TypeScript").waitFor();
    await panel.getByRole("link", { name: "Show all languages" }).click();
    await heading("buy.ts");
    expect(hashOf(page)).toBe("#tour=1&stop=web/buy.ts&home=web/buy.ts");
  });

  test.each(["light", "dark"])("axe finds nothing in %s", async (colorScheme) => {
    const { page, open } = await newVisitor({ colorScheme });
    for (const hash of ["focus=web/hostile.ts", "journey=web/tax.ts&step=1", "enter=web/cart.ts", "tour=0"]) {
      await open(hash);
      expect(await accessibilityFaults(page)).toEqual([]);
    }
    expect(await page.evaluate("window.hacked")).toBeUndefined();
  });

  test.each(["WebGL", "JavaScript"])(
    "without %s it offers the map and a table, and fetches no sky",
    async (lacking) => {
      const { page, asked } = await newVisitor({ javaScriptEnabled: lacking !== "JavaScript" });
      await page.addInitScript("HTMLCanvasElement.prototype.getContext = () => null");
      await page.goto(`${site.url}galaxy/`);
      expect(await page.getByRole("link", { name: "The map" }).getAttribute("href")).toBe(`${BASE_PATH}map/`);
      expect(await page.getByRole("region", { name: "Clusters" }).innerText()).toContain("web/cart.ts");
      expect(asked.filter((url) => /sky\.json|Explorer/.test(url))).toEqual([]);
    },
  );
});
