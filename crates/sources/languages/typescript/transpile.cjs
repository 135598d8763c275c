// Turns the TypeScript file in the first argument into the JavaScript file in the second.
// Types are removed and not checked, since a file rarely comes with the declarations that it needs.
"use strict";

const fs = require("fs");
const path = require("path");
const { createRequire, stripTypeScriptTypes } = require("module");

// The compiler that is installed beside the file, or else the one behind `tsc` on the PATH.
function findCompiler(file) {
  const commands = (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.resolve(folder, "tsc"));
  for (const start of [file, ...commands]) {
    for (const name of ["typescript", "../lib/typescript.js"]) {
      try {
        const compiler = createRequire(fs.realpathSync(start))(name);
        if (compiler.transpileModule) return compiler;
      } catch {
        // It is not here.
      }
    }
  }
  return undefined;
}

function fail(message) {
  console.error(message);
  process.exit(1);
}

function transpile(file) {
  const source = fs.readFileSync(file, "utf8").replace(/^\uFEFF/, "");
  let complaint = "verify-no-toolchain: found no tsc";
  try {
    // This keeps every line in its place, but knows no enums or namespaces.
    if (stripTypeScriptTypes) return stripTypeScriptTypes(source);
  } catch (error) {
    const fix = "for this syntax, install TypeScript with `npm install --global typescript`";
    const isUnsupported = error.code === "ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX";
    complaint = isUnsupported ? `verify-refusal: ${error.message}; ${fix}` : `${file}${error.stack.split("\n    at ")[0]}`;
  }
  const compiler = findCompiler(file) ?? fail(complaint);
  const { outputText, diagnostics } = compiler.transpileModule(source, {
    compilerOptions: { target: "es2022", module: "commonjs", esModuleInterop: true },
    reportDiagnostics: true,
  });
  const errors = diagnostics.filter((error) => error.file).map((error) => {
    const { line } = error.file.getLineAndCharacterOfPosition(error.start);
    return `${file}:${line + 1}: ${compiler.flattenDiagnosticMessageText(error.messageText, "\n")}`;
  });
  return errors.length > 0 ? fail(errors.join("\n")) : outputText;
}

fs.writeFileSync(process.argv[3], transpile(process.argv[2]));
// Without this, a package.json in a folder further up would decide what kind of module it is.
fs.writeFileSync(path.join(__dirname, "package.json"), "{}");
