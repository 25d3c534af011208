import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig, type Plugin } from "vitest/config";

const [SRC, DIST] = ["src/", "dist/"].map((folder) => fileURLToPath(new URL(folder, import.meta.url)));

/** Tests import `src/`, and get the build, which Node loads and runs much faster than transformed source. */
const fromBuild: Plugin = {
  name: "from-build",
  enforce: "pre",
  resolveId(name, importer) {
    const path = importer && /^[./]/.test(name) ? resolve(importer, "..", name) : "";
    return path.startsWith(SRC) ? DIST + path.slice(SRC.length).replace(/\.ts$/, ".js") : undefined;
  },
};

/** It replaces modules, so it needs its own copy of the source. */
const STUBBED = "test/scenarios/private-addresses.test.ts";
const patient = { testTimeout: 60_000, hookTimeout: 60_000 };

export default defineConfig({
  test: {
    globalSetup: "test/support/global-setup.ts",
    maxWorkers: 3,
    projects: [
      {
        plugins: [fromBuild],
        test: {
          ...patient,
          name: "built",
          include: ["test/**/*.test.ts"],
          exclude: [STUBBED],
          isolate: false,
          server: { deps: { external: [/\/dist\//] } },
        },
      },
      { test: { ...patient, name: "stubbed", include: [STUBBED] } },
    ],
  },
});
