import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { Hono } from "hono";
import { etag } from "hono/etag";

const TYPES: Record<string, string> = { ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** One route for each file, so that no part of a request ever becomes a path. */
export function assetRoutes(): Hono {
  const { resolve } = createRequire(import.meta.url);
  const own = (name: string) => [name, fileURLToPath(new URL(`../../../assets/${name}`, import.meta.url))] as const;
  const files = new Map([
    ...["theme.css", "parts.css", "charts.js", "icon.svg"].map(own),
    ["uplot.js", resolve("uplot/dist/uPlot.iife.min.js")],
    ["uplot.css", resolve("uplot/dist/uPlot.min.css")],
  ]);
  const routes = new Hono();
  for (const [name, path] of files) {
    const headers = { "content-type": `${TYPES[extname(name)]}; charset=utf-8`, "cache-control": "private, no-cache" };
    routes.get(`/${name}`, etag(), async (c) => c.body(await readFile(path, "utf8"), 200, headers));
  }
  return routes;
}
