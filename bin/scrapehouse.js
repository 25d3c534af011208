#!/usr/bin/env node
import module from "node:module";

// From Node 22. It serves only the modules that are loaded after it.
module.enableCompileCache?.();
const { main } = await import("../dist/cli/main.js");

process.exitCode = await main(process.argv.slice(2));
