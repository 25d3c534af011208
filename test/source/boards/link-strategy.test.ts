import { expect, test } from "vitest";
import { startBoard } from "../../support/board.js";
import { testWarehouse } from "../../support/warehouse.js";

test("a listing is pulled a page at a time, and its postings are typed", async () => {
  const site = await startBoard(3, 2);
  const { warehouse, rows } = await testWarehouse(site.config());
  expect((await warehouse.run()).sources[0]).toMatchObject({ seen: 3, landed: 3, passes: [{ outcome: "complete" }] });
  expect(site.paths().slice(1)).toEqual(["/list", "/job/1", "/job/2", "/list?page=2", "/job/3"]);
  expect(await rows("select posting_id, title from job_current where active order by 1")).toEqual(
    [1, 2, 3].map((id) => ({ posting_id: `${id}`, title: `Welder ${id}` })),
  );
});
