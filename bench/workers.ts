import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { count, ensure, type Figure, inRounds, scaled, type Workbench } from "./support/workbench.js";

const BIN = fileURLToPath(new URL("../bin/scrapehouse.js", import.meta.url));
const PAGES = scaled(480);
const LATENCY_MS = 400;
const CONCURRENCY = 4;
const SPANS = ["first request to last answer", "whole command"] as const;

type Span = (typeof SPANS)[number];

/** `run --distribute` against a slow server, with four waiting workers and with one. */
export async function benchWorkers(bench: Workbench): Promise<Figure[]> {
  let arrivalsMs: number[] = [];
  const server = createServer((_, response) => {
    arrivalsMs.push(performance.now());
    response.setHeader("content-type", "text/html");
    setTimeout(() => response.end('<h1>Lamp</h1><p class="price">$19.99</p>'), LATENCY_MS);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const urls = Array.from({ length: PAGES }, (_, index) => `${origin}/p/${index}`);
  bench.write("scrapehouse.config.json", {
    extractors: { "product-v1": { kind: "price", fields: { title: "h1", price: ".price" } } },
    sources: { shop: { extractor: "product-v1", markets: ["us"], urls, robots: false } },
  });

  async function secondsWith(workers: number): Promise<Record<Span, number>> {
    const url = await bench.database();
    await bench.scrapehouse(url, "migrate");
    const options = { cwd: bench.folder, env: { ...process.env, DATABASE_URL: url }, stdio: "ignore" } as const;
    const children = Array.from({ length: workers }, () =>
      spawn(process.execPath, [BIN, "worker", "--concurrency", `${CONCURRENCY}`], options),
    );
    const exits = children.map((child) => once(child, "close"));
    try {
      while ((await count(url, "_worker")) < workers) {
        ensure(children.filter(({ exitCode }) => exitCode !== null).length, 0, "workers that exited");
        await sleep(100);
      }
      arrivalsMs = [];
      const { seconds } = await bench.scrapehouse(url, "run", "--distribute");
      ensure(await count(url, "price_observation where parse_status = 'ok'"), PAGES, "pages typed");
      ensure(arrivalsMs.length, PAGES, "requests");
      const fetchingMs = (arrivalsMs.at(-1) as number) + LATENCY_MS - (arrivalsMs[0] as number);
      return { "first request to last answer": fetchingMs / 1000, "whole command": seconds };
    } finally {
      for (const child of children) child.kill("SIGTERM");
      await Promise.all(exits);
      await bench.drop(url);
    }
  }

  try {
    const median = await inRounds(async () => ({ one: await secondsWith(1), four: await secondsWith(4) }));
    return SPANS.map((span) => {
      const [one, four] = [PAGES / median((round) => round.one[span]), PAGES / median((round) => round.four[span])];
      return {
        work: `${PAGES} slow pages, ${span}`,
        ours: `four workers: ${four.toFixed(1)} pages/s`,
        baseline: `one: ${one.toFixed(1)}`,
        ratio: four / one,
        target: 3,
      };
    });
  } finally {
    server.close();
  }
}
