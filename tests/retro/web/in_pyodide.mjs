// node in_pyodide.mjs RELEASE FOLDER CODE runs Python code on a site's release, with FOLDER as the current folder.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [release, folder, code] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(release, "pyodide.js")));
const runtime = await import(pathToFileURL(join(release, "pyodide.asm.js")));
const pyodide = await loadPyodide({
  indexURL: release,
  createPyodideModule: runtime.default,
  env: { RETRO_HOME: "/home/retro" },
});
const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
for (const name of ["libraries.zip", "games.zip"]) {
  pyodide.unpackArchive(new Uint8Array(readFileSync(join(release, name))), "zip", { extractDir });
}
pyodide.mountNodeFS("/given", folder);
pyodide.FS.chdir("/given");
try {
  pyodide.runPython(code);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
