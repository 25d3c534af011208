import { defineConfig } from "drizzle-kit";

// Only `generate` and `check` are used. `push` would drop the partitions, which Drizzle does not know.
export default defineConfig({ dialect: "postgresql", schema: "./src/db/schema", out: "./drizzle" });
