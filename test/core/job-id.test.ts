import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { jobId } from "../../src/core/job-id.js";

const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");

test("a job id hashes the URL as given, the market, the window and any key", () => {
  const url = "https://Shop.example/café?b=1#top";
  expect(jobId(url, "fr-ca", "2026-03-01")).toBe(sha256(`${url}|fr-ca|2026-03-01`));
  expect(jobId(url, "us", "2026-03-01T14", "A7")).toBe(sha256(`${url}|us|2026-03-01T14|A7`));
});
