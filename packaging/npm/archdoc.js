#!/usr/bin/env node
// @ts-check
// Runs the binary for this platform. The package holds one for each, so installing it runs no script.
const { spawnSync } = require("node:child_process");
const { join } = require("node:path");

/** @type {string} */
const platform = `${process.platform}-${process.arch}`;
/** @type {string} */
const binary = join(__dirname, "native", platform, process.platform === "win32" ? "archdoc.exe" : "archdoc");

const { status, error } = spawnSync(binary, process.argv.slice(2), { stdio: "inherit" });
if (error) console.error(`error: cannot run archdoc for ${platform}: ${error.message}`);
// Killed by a signal, there is no status, and that must not read as green.
process.exitCode = status ?? 2;
