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

const SCENARIOS = "test/scenarios/**/*.test.ts";
/** It replaces modules, so it needs its own copy of the source. */
const STUBBED = "test/scenarios/private-addresses.test.ts";
const patient = { testTimeout: 60_000, hookTimeout: 60_000 };

function onBuild(name: string, include: string, exclude: string) {
  const server = { deps: { external: [/\/dist\//] } };
  return {
    plugins: [fromBuild],
    test: { ...patient, name, include: [include], exclude: [exclude], isolate: false, server },
  };
}

export default defineConfig({
  test: {
    globalSetup: "test/support/global-setup.ts",
    maxWorkers: 3,
    projects: [
      onBuild("parts", "test/**/*.test.ts", SCENARIOS),
      onBuild("scenarios", SCENARIOS, STUBBED),
      { test: { ...patient, name: "stubbed", include: [STUBBED] } },
    ],
  },
});
