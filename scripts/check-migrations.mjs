// Fails if the Drizzle schema says something that no migration does. It generates into a scratch copy of drizzle/.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";

// drizzle-kit takes only a relative folder.
const scratch = mkdtempSync(".drizzle-check-");
const drizzleKit = (...words) => execFileSync("npx", ["drizzle-kit", ...words], { encoding: "utf8" });
try {
  drizzleKit("check");
  cpSync("drizzle", scratch, { recursive: true });
  const output = drizzleKit("generate", "--dialect=postgresql", "--schema=./src/db/schema", `--out=${scratch}`);
  if (output.includes("No schema changes")) {
    console.log("The migrations match the Drizzle schema.");
  } else {
    const added = readdirSync(scratch).find((file) => !readdirSync("drizzle").includes(file));
    console.error("The Drizzle schema has changes that no migration makes. Run `npx drizzle-kit generate`.\n");
    console.error(added ? readFileSync(join(scratch, added), "utf8") : output);
    process.exitCode = 1;
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
