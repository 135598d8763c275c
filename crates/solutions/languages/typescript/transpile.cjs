// Turns the TypeScript file in the first argument into the JavaScript file in the second.
// Types are removed and not checked, since a file rarely comes with the declarations that it needs.
"use strict";

const fs = require("fs");
const path = require("path");
const { spawnSync } = require("child_process");
const { createRequire, stripTypeScriptTypes } = require("module");

const OPTIONS = { target: "es2022", module: "commonjs", esModuleInterop: true };

// The folder of the compiler that is installed beside the file, or else behind a `tsc` on the PATH or beside Node.
function findCompiler(file) {
  const folders = [...(process.env.PATH ?? "").split(path.delimiter), path.dirname(process.execPath)];
  const commands = folders.map((folder) => path.resolve(folder, "tsc"));
  for (const start of [file, ...commands]) {
    for (const name of ["typescript/package.json", "../package.json"]) {
      try {
        const manifest = createRequire(fs.realpathSync(start)).resolve(name);
        if (require(manifest).name === "typescript") return path.dirname(manifest);
      } catch {
        // No compiler is at this path, so try the next.
      }
    }
  }
  return undefined;
}

function fail(message) {
  console.error(message);
  process.exit(1);
}

function withLibrary(compiler, file, source) {
  const { outputText, diagnostics } = compiler.transpileModule(source, { compilerOptions: OPTIONS, reportDiagnostics: true });
  const errors = diagnostics.filter((error) => error.file).map((error) => {
    const { line } = error.file.getLineAndCharacterOfPosition(error.start);
    return `${file}:${line + 1}: ${compiler.flattenDiagnosticMessageText(error.messageText, "\n")}`;
  });
  return errors.length > 0 ? fail(errors.join("\n")) : outputText;
}

// From version 7, the compiler is a native program and has no such library.
function withCommand(folder, file, source) {
  const project = { files: ["copy.ts"], compilerOptions: { ...OPTIONS, noCheck: true, noResolve: true, types: [] } };
  fs.writeFileSync(path.join(__dirname, "tsconfig.json"), JSON.stringify(project));
  fs.writeFileSync(path.join(__dirname, "copy.ts"), source);
  const command = [path.join(folder, "bin", "tsc"), "--pretty", "false"];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { cwd: __dirname, encoding: "utf8" });
  if (status !== 0) fail(stdout.replace(/^copy\.ts\((\d+),\d+\)/gm, (_, line) => `${file}:${line}`) + stderr);
  return fs.readFileSync(path.join(__dirname, "copy.js"), "utf8");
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
  const folder = findCompiler(file) ?? fail(complaint);
  const library = path.join(folder, "lib", "typescript.js");
  return fs.existsSync(library) ? withLibrary(require(library), file, source) : withCommand(folder, file, source);
}

fs.writeFileSync(process.argv[3], transpile(process.argv[2]));
// Without this, a package.json in a folder further up would decide what kind of module it is.
fs.writeFileSync(path.join(__dirname, "package.json"), "{}");
