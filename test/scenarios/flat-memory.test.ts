import { expect, test } from "vitest";
import { testProject } from "../support/command.js";
import { createDatabase } from "../support/database.js";
import { shopConfig, startShop } from "../support/shop.js";

test("500 distinct pages of 1 MB are landed and typed in a 256 MB heap", async () => {
  const filler = `<script>${"/* nothing that a selector needs */\n".repeat(29_000)}</script>`;
  const shop = await startShop(({ url }, response) => {
    const title = `A reading lamp with a name that is sixty characters long, ${url}`;
    return Boolean(
      response.end(`<h1>${title}</h1><p class="price">$5.00</p><a href="${url}/reviews/and/more">Reviews</a>${filler}`),
    );
  });
  const config = {
    ...shopConfig({ urls: shop.urls(500), robots: false }),
    extractors: { "product-v1": { kind: "price", fields: { title: "h1", price: ".price", link: "a@href" } } },
  };
  const env = { DATABASE_URL: await createDatabase(), NODE_OPTIONS: "--max-old-space-size=256" };
  const result = await testProject({ "scrapehouse.config.json": config }, env).run("run", "--json");
  expect(result.json().sources).toMatchObject([{ landed: 500, ok: 500 }]);
});
