import { expect, test } from "vitest";
import { loaded, night, shopConfig } from "./shop.js";

test("undo goes newest first, across sources", async () => {
  const { warehouse, dump } = await loaded(shopConfig("product-v1", {}, ["a", "b"]));
  const first = await dump();
  const both = await warehouse.replay({ extractor: "product-v2" });
  const second = await dump();
  const one = await warehouse.replay({ extractor: "product-v3", sources: ["b"], force: true });

  expect(await warehouse.undoReplay()).toMatchObject({ id: one.id, sources: [{ source: "b", restored: 12 }] });
  expect(await dump()).toEqual(second);
  expect(await warehouse.undoReplay()).toMatchObject({ id: both.id, sources: [{ source: "a" }, { source: "b" }] });
  expect(await dump()).toEqual(first);
  expect(await warehouse.undoReplay()).toEqual({
    id: null,
    sources: [],
    undoneBefore: { id: both.id, at: expect.any(Date) },
  });
  expect((await warehouse.listReplays()).map(({ undoneAt }) => undoneAt instanceof Date)).toEqual([true, true, true]);
});

test("an undo that is repeated says that it went further back, and with an id it changes nothing", async () => {
  const { warehouse, dump } = await loaded();
  await warehouse.replay({ extractor: "product-v2" });
  const second = await dump();
  await warehouse.replay({ extractor: "product-v3", force: true });

  await expect(warehouse.undoReplay({ id: 1 })).rejects.toMatchObject({ code: "undo_not_last" });
  await expect(warehouse.undoReplay({ id: 9 })).rejects.toMatchObject({ code: "unknown_replay" });
  expect(await warehouse.undoReplay({ id: 2 })).toMatchObject({ id: 2, undoneBefore: null });
  expect(await warehouse.undoReplay({ id: 2 })).toMatchObject({ id: null, undoneBefore: { id: 2 } });
  expect(await dump()).toEqual(second);
  expect(await warehouse.undoReplay()).toMatchObject({ id: 1, undoneBefore: { id: 2 } });
});

test("undo can be narrowed to one source", async () => {
  const { warehouse, versions } = await loaded(shopConfig("product-v1", {}, ["a", "b"]), night(1, "amount"));
  await warehouse.replay({ extractor: "product-v2" });
  await warehouse.undoReplay({ sources: ["a"] });
  expect(await versions()).toEqual(["v1", "v2"]);
});

test("undo names the pages typed since, and leaves them", async () => {
  const { warehouse, url, versions } = await loaded();
  await warehouse.replay({ extractor: "product-v2", since: "2026-04-01" });
  await loaded(shopConfig("product-v2"), night(34, "amount", 1), url);
  expect((await warehouse.undoReplay()).sources[0].typedSince).toEqual([
    { window: "2026-04-03", extractor: "product-v2", responses: 1, urls: ["https://shop.example/p/0"] },
  ]);
  expect(await versions()).toEqual(["v1", "v1", "v1", "v1", "v2"]);
});

test("undo needs no raw, and does not bring back pruned observations", async () => {
  const { warehouse, rows, versions } = await loaded();
  await warehouse.replay({ extractor: "product-v2" });
  await rows("delete from scrape_raw; delete from price_observation where window_start < '2026-04-01'");
  expect((await warehouse.undoReplay()).sources).toMatchObject([{ restored: 6 }]);
  expect(await versions()).toEqual(["v1", "v1"]);
});
