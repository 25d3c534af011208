import type { Context } from "hono";

/** It loads nothing, since the dashboard's own styles are behind the guard. The form posts to the address asked for. */
export function signInPage(c: Context, wasWrong: boolean): Response {
  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sign in · scrapehouse</title>
<style>
  :root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
  form { display: grid; gap: .75rem; max-width: 20rem; margin: 20vh auto 0 }
  h1, p { margin: 0 }
  input, button { font: inherit; padding: .5rem .75rem; border: 1px solid GrayText; border-radius: .375rem }
</style>
<form method="post">
  <h1>scrapehouse</h1>
  <label for="token">The token that the server was started with</label>
  <input id="token" name="token" type="password" autocomplete="current-password" required autofocus>
  ${wasWrong ? '<p role="alert">That is not the token.</p>' : ""}
  <button>Sign in</button>
</form>
</html>`;
  return c.html(page, 401, {
    "cache-control": "no-store",
    "content-security-policy":
      "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'; frame-ancestors 'none'",
    "referrer-policy": "no-referrer",
  });
}
