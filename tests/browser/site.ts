// Builds a small project's site and browses it, from the disk and from a subpath of a local server.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFile, rmSync, writeFileSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { dirname, extname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, type Browser, type BrowserContextOptions, type Page } from "playwright-core";

const SUBPATH = "/teams/shop/";
const HOSTILE_TITLE = "Ban <script>alert(1)</script> and `<img src=x onerror=alert(2)>`";
const MEDIA_TYPES: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};
const OFFLINE_FLAGS: string[] = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
const PROJECT: Record<string, string> = {
  "archdoc.yaml": "title: Shop\nrings:\n  - {name: domain, paths: domain, adr: 2}\n  - {name: web, paths: web}\n",
  "go.mod": "module example.org/shop\n",
  "domain/cart/cart.go": "// Package cart holds the lines of an order.\npackage cart\n",
  "domain/price/price.go": 'package price\nimport "example.org/shop/domain/cart"\n',
  "web/web.go": 'package web\nimport "example.org/shop/domain/price"\n',
  "adr/0001-use-floats.md": "# 1. Use floats\n\n## Status\n\nSuperseded by [2](0002-count-cents.md)\n",
  "adr/0002-count-cents.md": [
    "# 2. Count cents\n\n## Status\n\nAccepted\n\n## Decision",
    "![Coin](coin.svg) ![Badge](https://example.invalid/badge.svg)",
    "```mermaid\nsequenceDiagram\n  Cart->>Price: total\n```",
    "```rust\nlet cents = 1;\n```",
  ].join("\n\n"),
  "adr/0003-ban-markup.md": `# 3. ${HOSTILE_TITLE}\n\n## Status\n\nProposed\n\nNo marzipan.\n`,
  "adr/coin.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><circle r="9"/></svg>',
};

function setting(name: string): string {
  const value = process.env[name];
  assert.ok(value, `${name} is not set; use tests/browser/run`);
  return value;
}

function buildSite(project: string): string {
  for (const [file, text] of Object.entries(PROJECT)) {
    mkdirSync(dirname(join(project, file)), { recursive: true });
    writeFileSync(join(project, file), text);
  }
  execFileSync(setting("ARCHDOC"), ["-C", project, "site"]);
  return join(project, "book");
}

function serve(site: string): Promise<Server> {
  const server = createServer((request, response): void => {
    const path = new URL(request.url ?? "", "http://localhost").pathname;
    const file = path === SUBPATH ? "index.html" : path.slice(SUBPATH.length);
    readFile(join(site, file), (error, bytes): void => {
      const status = error || !path.startsWith(SUBPATH) ? 404 : 200;
      response.writeHead(status, { "content-type": MEDIA_TYPES[extname(file)] ?? "application/octet-stream" });
      response.end(bytes);
    });
  });
  return new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(server)));
}

/** Fails on a console error, an exception, a dialog, or a request for anything that is not below `base`. */
async function watched(
  browser: Browser,
  base: string,
  options: BrowserContextOptions,
  browse: (page: Page) => Promise<void>,
): Promise<void> {
  const faults: string[] = [];
  const context = await browser.newContext(options);
  await context.route("**", (route): Promise<void> => {
    if (route.request().url().startsWith(base)) return route.continue();
    faults.push(`outside request: ${route.request().url()}`);
    return route.abort();
  });
  const page = await context.newPage();
  page.on("console", (message) => message.type() === "error" && faults.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => faults.push(`exception: ${error.message}`));
  page.on("dialog", (dialog) => {
    faults.push(`dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  await browse(page);
  await context.close();
  assert.deepEqual(faults, []);
}

async function arriveAt(page: Page, title: string): Promise<void> {
  await page.locator("main h1", { hasText: title }).waitFor();
  await page.waitForLoadState("load");
}

async function followBox(page: Page, label: string): Promise<void> {
  const box = page.locator("main .archdoc-figure svg a", { hasText: label });
  const size = await box.boundingBox();
  assert.ok(size && size.width > 30 && size.height > 15, `the box of ${label} is not drawn`);
  await box.click();
  await arriveAt(page, label);
}

/** The contrast ratio of the first box's label against its fill, as WCAG defines it. */
function labelContrast(page: Page): Promise<number> {
  return page.locator("main .archdoc-figure .node").first().evaluate((node: Element): number => {
    const luminance = (colour: string): number => {
      const canvas = document.createElement("canvas").getContext("2d")!;
      canvas.fillStyle = colour;
      canvas.fillRect(0, 0, 1, 1);
      const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map((value) => (value / 255) ** 2.2);
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    };
    const text = luminance(getComputedStyle(node.querySelector("p")!).color);
    const fill = luminance(getComputedStyle(node.querySelector("rect")!).fill);
    return Math.max(text, fill) / Math.min(text, fill);
  });
}

async function tour(page: Page, start: string): Promise<void> {
  await page.goto(start);
  assert.ok((await labelContrast(page)) >= 4.5, "a label is hard to read");
  await followBox(page, "domain");
  await followBox(page, "domain/cart");
  assert.match(await page.locator("main").innerText(), /holds the lines of an order/);
  const overflow = await page.locator("#mdbook-content").evaluate((main: Element) => main.scrollWidth - main.clientWidth);
  assert.equal(overflow, 0, "the page is wider than the screen");

  await page.locator("main a", { hasText: "ADR 2: Count cents" }).click();
  await arriveAt(page, "Count cents");
  assert.equal(await page.locator("main .archdoc-badge").innerText(), "Accepted");
  assert.ok(await page.locator("main svg text", { hasText: "total" }).isVisible());
  assert.equal(await page.getByAltText("Coin").first().evaluate((image: HTMLImageElement) => image.naturalWidth), 20);
  await page.locator("main a", { hasText: "ADR 1: Use floats" }).click();
  await arriveAt(page, "Use floats");
  assert.equal(await page.locator(".archdoc-caution").innerText(), "Superseded by ADR 2: Count cents.");

  await page.locator("#mdbook-search-toggle").click();
  await page.locator("#mdbook-searchbar").pressSequentially("marzipan");
  const title = HOSTILE_TITLE.replaceAll("`", "");
  await page.locator("#mdbook-searchresults a", { hasText: title }).first().click();
  await arriveAt(page, title);
}

test("the site", async (suite): Promise<void> => {
  const project = mkdtempSync(join(tmpdir(), "archdoc-"));
  suite.after(() => rmSync(project, { recursive: true }));
  const site = buildSite(project);
  const server = await serve(site);
  suite.after(() => void server.close());
  const browser = await chromium.launch({ executablePath: setting("CHROMIUM"), args: OFFLINE_FLAGS });
  suite.after(() => browser.close());

  await suite.test("from the disk, in the light theme", (): Promise<void> => {
    const base = `${pathToFileURL(site)}/`;
    return watched(browser, base, { colorScheme: "light" }, (page) => tour(page, `${base}index.html`));
  });
  await suite.test("under a subpath, in the dark theme, on a phone", (): Promise<void> => {
    const base = `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUBPATH}`;
    const phone: BrowserContextOptions = { colorScheme: "dark", viewport: { width: 375, height: 740 } };
    return watched(browser, base, phone, (page) => tour(page, base));
  });
});
