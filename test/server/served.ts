import { once } from "node:events";
import { request } from "node:http";
import { onTestFinished } from "vitest";
import { startServer } from "../../src/server/start-server.js";
import { testWarehouse } from "../support/warehouse.js";

/** A warehouse and its server, which `ask` reaches through 127.0.0.1. Unlike fetch, it can set Host. */
export async function served({
  config = {},
  env = {},
  host = "127.0.0.1",
  url = undefined as string | undefined,
} = {}) {
  const opened = await testWarehouse(config, url, env);
  const onEvent = (event: never) => opened.events.push(event);
  const server = await startServer(opened.warehouse, { host, port: 0, env, onEvent });
  onTestFinished(() => server.close());

  async function ask(path: string, headers = {}, body?: string) {
    const method = body === undefined ? "GET" : "POST";
    const sent = request({ host: "127.0.0.1", port: server.port, path, method, headers, agent: false }).end(body);
    const [response] = await once(sent, "response");
    const text = Buffer.concat(await response.toArray()).toString();
    return { status: response.statusCode, headers: response.headers, text };
  }
  return { ...opened, server, ask };
}
