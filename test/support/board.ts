import type { ConfigInput } from "../../src/index.js";
import { type Handler, startServer } from "./server.js";

type SourceInput = NonNullable<ConfigInput["sources"]>[string];

export const range = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

export const postingPage = (id: number | string) =>
  `<title>Welder ${id}</title><main><h1>Welder ${id}</h1><p class="co">Forge ${id}</p><p class="pay">$30 an hour</p></main>`;

/**
 * A job board on loopback: `/list?page=N` links to `/job/ID`. Change `state.ids` to open and close postings.
 * A handler in `state.routes`, under a path with its query, answers in the board's place.
 */
export async function startBoard(count: number, pageSize = 10) {
  const state = { ids: range(count) as (number | string)[], routes: {} as Record<string, Handler> };

  function listPage(page: number) {
    const shown = state.ids.slice((page - 1) * pageSize, page * pageSize);
    const rows = shown.map((id) => `<li><a class="job" href="/job/${id}">Welder ${id}</a></li>`);
    const next = page * pageSize < state.ids.length ? `<a class="next" href="/list?page=${page + 1}">Next</a>` : "";
    return `<title>Jobs</title><a href="/about">About</a><p class="total">${state.ids.length} jobs</p><ul>${rows.join("")}</ul>${next}`;
  }

  const answer: Handler = (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? "", "http://board");
    const id = /^\/job\/(.+)/.exec(pathname)?.[1];
    const body = pathname === "/list" ? listPage(Number(searchParams.get("page") ?? 1)) : id && postingPage(id);
    response.writeHead(body ? 200 : 404, { "content-type": "text/html" }).end(body);
  };
  const server = await startServer((request, response) =>
    (state.routes[request.url ?? ""] ?? answer)(request, response),
  );
  const board = { list: `${server.url}/list`, link: "a.job", id: "/job/([\\w-]+)", next: "a.next" };

  /** A configuration whose one source, `jobs`, reads this board. */
  const config = (settings: Partial<SourceInput> = {}): ConfigInput => ({
    extractors: { "posting-v1": { kind: "job", fields: { title: "h1", company: ".co", salary: ".pay" } } },
    sources: { jobs: { extractor: "posting-v1", markets: ["us"], board, retry: { delayMs: 1 }, ...settings } },
  });

  return { ...server, state, board, config, answer, listPage };
}
