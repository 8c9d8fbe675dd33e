// node compile.mjs PYODIDE FOLDER LEVEL writes a .pyc beside each .py of FOLDER, at Python's optimization LEVEL.

import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, folder, level] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/sources", folder);
const isCompiled = pyodide.runPython(`
import compileall, py_compile
# A hash in place of the file's time makes every build the same.
mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
bool(compileall.compile_dir("/sources", ddir="", quiet=1, legacy=True, optimize=${level}, invalidation_mode=mode))
`);
process.exitCode = isCompiled ? 0 : 1;
