import fc from "fast-check";
import { expect, test } from "vitest";
import { parseWindow, readWindow, windowOf } from "../../src/core/window.js";

test("every instant lies in the window that its label names", () => {
  const instants = fc.date({ min: new Date("1995-01-01"), max: new Date("2200-01-01"), noInvalidDate: true });
  fc.assert(
    fc.property(instants, fc.constantFrom("day", "hour"), (instant, size) => {
      const { start, end } = parseWindow(windowOf(instant, size));
      expect(start <= instant && instant < end).toBe(true);
      expect(end.getTime() - start.getTime()).toBe(size === "day" ? 86_400_000 : 3_600_000);
    }),
  );
});

test("a window is in UTC", () => {
  expect(windowOf(new Date("2026-03-01T23:30:00-08:00"), "hour")).toBe("2026-03-02T07");
});

test.each([
  "2026-02-29",
  "2026-13-01",
  "2026-03-01T24",
  "2026-3-1",
  "2026-03-01T14:00",
  "2026-03-01\n",
  "yesterday",
  "",
])("%j is no window", (label) => {
  expect(readWindow(label)).toBeUndefined();
  expect(() => parseWindow(label, "--since")).toThrow(/^--since: .* like 2026-03-01/s);
});
