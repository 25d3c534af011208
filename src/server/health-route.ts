import type { Handler } from "hono";
import type { Warehouse } from "../index.js";

const TIMEOUT_MS = 2000;

/** Anybody may ask, so it gives no detail, and all who ask at once share one query. */
export function healthRoute(warehouse: Warehouse): Handler {
  let check: Promise<boolean> | undefined;
  return async (c) => {
    check ??= answersInTime(warehouse).finally(() => {
      check = undefined;
    });
    c.header("cache-control", "no-store");
    return (await check) ? c.json({ status: "ok" }) : c.json({ status: "unavailable" }, 503);
  };
}

function answersInTime(warehouse: Warehouse): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, TIMEOUT_MS, false);
    warehouse
      .ping()
      .then(
        () => resolve(true),
        () => resolve(false),
      )
      .finally(() => clearTimeout(timer));
  });
}
