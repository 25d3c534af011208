import { expect, test } from "vitest";
import { describeBlock } from "../../src/extract/block-page.js";

const describe = (html: string, blockedIf?: string) =>
  describeBlock({ body: Buffer.from(html), contentType: null }, blockedIf);

test.each([
  ["human", "<title>Security check</title><p>Confirm you are human</p>"],
  ["human", "<title>Lamp shop</title><h1>Please verify that you&#39;re not a robot</h1>"],
  ["human", "<title>Laden</title><p>Bitte bestätigen Sie, dass Sie ein Mensch sind.</p>"],
  ["Cloudflare", "<title>Un instant…</title><h1>shop.example</h1><script>window._cf_chl_opt={}</script>"],
  ["Akamai", "<title>Access Denied</title><h1>Access Denied</h1><p>https&#58;//errors&#46;edgesuite&#46;net/18"],
  ["PerimeterX", '<title>Shop</title><h1>Before we continue...</h1><div id="px-captcha"></div>'],
  ["DataDome", '<title>shop.example</title><script src="https://ct.captcha-delivery.com/c.js"></script>'],
  ["Imperva", '<iframe src="/_Incapsula_Resource?CWUDNSAI=9"></iframe>'],
  ["Amazon", '<title>Shop</title><h4>Type the letters</h4><form action="/errors/validateCaptcha"></form>'],
  ["titled", `<title>Pardon Our Interruption</title><img src="data:,${"x".repeat(200_000)}">`],
])("a wall is known: %s", (words, html) => {
  expect(describe(html)).toContain(words);
});

test.each([
  "<title>Lamp</title><h1>Lamp</h1><b>$5</b><form>Confirm you are human<div class=g-recaptcha></div></form>",
  "<title>Cook</title><h1>Cook</h1><p>Join us.</p><form>Verify you are human</form>",
  "<title>Cook</title><h2>Cook</h2><p>Join us.</p><form><textarea></textarea>Verify you are human</form>",
  "<title>Access Denied</title><h1>Access Denied</h1><p>A thriller. 9,99 €</p>",
  "<title>Security Check - Jobs</title><h1>Airport screener</h1>",
  '<title>Shop</title><div id=app></div><script src="/_Incapsula_Resource?SWJIYLWA=1"></script>',
  '<title>Shop</title><div id=app></div><script>texts={a:"Verify you are human"}</script>',
  '{"title":"Verify you are human"}',
])("a page is let through: %s", (html) => {
  expect(describe(html)).toBeUndefined();
});

test("a source's own selector must match an element", () => {
  expect(describe('<div class="queue wait">$5</div>', "div.queue")).toContain("blockedIf");
  expect(describe("<p>No queue here</p>", "div.queue")).toBeUndefined();
  expect(describe('<form action="/gate"></form>', '.none, form[action="/gate"]')).toContain("blockedIf");
});

test("a wall that was re-encoded on its way is read as what it now is", () => {
  const body = Buffer.from('<meta charset="windows-1251"><h1>Доступ закрыт</h1>');
  const reply = { body, contentType: "text/html; charset=windows-1251", context: { charset: "utf-8" } };
  expect(describeBlock(reply, 'h1:contains("Доступ закрыт")')).toContain("blockedIf");
});
