import { once } from "node:events";
import { expect, test } from "vitest";
import { testProject } from "../support/command.js";
import { createDatabase } from "../support/database.js";

test("serve listens on loopback, says where, explains a port in use, and stops on SIGTERM", async () => {
  const project = testProject({ "scrapehouse.config.json": {} }, { DATABASE_URL: await createDatabase() });
  const { child, finished } = project.start("serve", "--port", "0", "--json");
  const { url, port } = JSON.parse(String(await once(child.stdout, "data")));
  expect(url).toBe(`http://127.0.0.1:${port}`);
  expect((await fetch(`${url}/deliveries/a/b`, { method: "POST" })).status).toBe(404);

  const second = await project.run("serve", "--port", String(port));
  expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining("it is in use") });

  child.kill("SIGTERM");
  const { code, json } = await finished;
  expect([code, json().url]).toEqual([0, url]);
});

test("serve does not start without the ingest token that it is configured to demand", async () => {
  const config = { serve: { ingestTokenEnv: "UNSET_INGEST_TOKEN" } };
  const project = testProject({ "scrapehouse.config.json": config }, { DATABASE_URL: await createDatabase() });
  const { code, stderr } = await project.run("serve", "--port", "0");
  expect([code, stderr]).toEqual([2, expect.stringContaining("UNSET_INGEST_TOKEN is not set")]);
});
