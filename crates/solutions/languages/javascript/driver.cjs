// Lists the functions of a JavaScript file, or calls one on each line of input.
// The arguments are `list`, `call` or `grid`, the user's file, the file with its JavaScript, and a function.
"use strict";

const childProcess = require("child_process");
const fs = require("fs");
const path = require("path");
const vm = require("vm");
const { createRequire, syncBuiltinESMExports } = require("module");
const { Writable } = require("stream");
const { fileURLToPath, pathToFileURL } = require("url");
const { Worker, isMainThread, workerData } = require("worker_threads");
const { findFunctions, listFunctions } = require("./functions.cjs");

const STACK_MEGABYTES = 240;
const exit = process.exit.bind(process);
const { writeSync } = fs;

// Tells `verify` why the driver stops, so that it is not taken for a crash.
function giveUp(marker, reason) {
  fs.writeSync(2, `\n${marker}: ${reason}\n`);
  exit(1);
}

// Runs `work`, and reports an error in it as a fault of the driver.
function asDriver(work) {
  try {
    return work();
  } catch (error) {
    return giveUp("verify-driver-fault", error);
  }
}

function crash(error) {
  const lines = String(error?.stack ?? error).split("\n");
  fs.writeSync(2, `${lines.filter((line) => !line.includes(__filename) && !/\bnode:/.test(line)).join("\n")}\n`);
  exit(1);
}

// Gives a descriptor for the answers. Where the system allows, descriptor 1 then leads to standard error.
function takeOutput() {
  if (process.platform === "win32") return 1;
  try {
    const answers = fs.openSync("/dev/stdout", fs.constants.O_WRONLY);
    fs.closeSync(fs.openSync("/dev/stderr", fs.constants.O_WRONLY));
    fs.closeSync(1);
    fs.openSync("/dev/stderr", fs.constants.O_WRONLY);
    return answers;
  } catch {
    return 1;
  }
}

// Where descriptor 1 still carries the answers, the usual ways to write to it lead to standard error instead.
function divertWrites() {
  for (const name of ["write", "writeSync", "writeFileSync"]) {
    const write = fs[name];
    fs[name] = (file, ...rest) => write(file === 1 ? 2 : file, ...rest);
  }
  syncBuiltinESMExports();
}

function writeAll(descriptor, text) {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) written += writeSync(descriptor, bytes, written);
}

// Makes output synchronous. A worker's streams are buffered, and would lose the last lines before a crash.
function printAtOnce() {
  const write = (chunk, _encoding, done) => {
    fs.writeSync(2, chunk);
    done();
  };
  for (const name of ["stdout", "stderr"]) {
    Object.defineProperty(process, name, { value: Object.assign(new Writable({ write }), { fd: 2 }) });
  }
}

// LeetCode supplies lodash as `_`. It is a package, so it is taken from beside the file when first used.
function supplyLodash(requireBeside) {
  const set = (value) => Object.defineProperty(globalThis, "_", { value, writable: true })._;
  const get = () => {
    try {
      return set(requireBeside("lodash"));
    } catch {
      return giveUp("verify-refusal", "it uses lodash, which is not installed; run `npm install lodash` beside it");
    }
  };
  Object.defineProperty(globalThis, "_", { get, set, configurable: true });
}

// Imports a copy of an ES module. The copy has a hook that looks up the names which are not exported.
async function importCopy(text, file, requireBeside) {
  const locate = (specifier) => {
    if (specifier.startsWith(".")) return new URL(specifier, pathToFileURL(file)).href;
    try {
      const found = requireBeside.resolve(specifier);
      return path.isAbsolute(found) ? pathToFileURL(found).href : specifier;
    } catch {
      return specifier;
    }
  };
  const imports = /\b(from\s*|import\s*\(?\s*)(["'])([^"'\n]+)\2/g;
  const copy = path.join(__dirname, "solution.mjs");
  const located = text.replace(imports, (_, lead, quote, name) => `${lead}${quote}${locate(name)}${quote}`);
  // Several drivers may run at once, so the copy is not written again while another could be reading it.
  asDriver(() => (fs.existsSync(copy) && fs.readFileSync(copy, "utf8") === located) || fs.writeFileSync(copy, located));
  try {
    return await import(pathToFileURL(copy));
  } catch (error) {
    // The SyntaxError has no line number, so `node --check` is run to print one.
    if (error instanceof SyntaxError) childProcess.spawnSync(process.execPath, ["--check", copy], { stdio: [0, 2, 2] });
    throw error;
  }
}

// The file and the exports of each module that the solution has loaded. Node lists only CommonJS
// modules, so ES modules are imported again, which does not run them again.
async function importedModules() {
  const modules = Object.values(require.cache).map((loaded) => [loaded.filename, loaded.exports]);
  const copy = path.join(__dirname, "solution.mjs");
  const text = fs.existsSync(copy) ? fs.readFileSync(copy, "utf8").replace(/\/\*[^]*?\*\/|^\s*\/\/.*/gm, "") : "";
  for (const [, , url] of text.matchAll(/\b(?:from|await import\()\s*(["'])(file:.*?)\1/g)) {
    await import(url).then((exports) => modules.push([fileURLToPath(url), exports]), () => {});
  }
  return modules;
}

// Gives the file's text, what it exports, and a way to look up the names at its top level.
async function load(file, script) {
  const source = asDriver(() => fs.readFileSync(script, "utf8").replace(/^\uFEFF/, "").replace(/^#!/, "//"));
  const [own, requireBeside] = [{ exports: {} }, createRequire(file)];
  const loaded = { source };
  supplyLodash(requireBeside);
  globalThis.verifyKeep = (lookUp) => (loaded.lookUp = lookUp);
  const isStrict = /^(\s|\/\/.*|\/\*[^]*?\*\/)?\s*["']use strict["']/.test(source);
  const text = `${isStrict ? '"use strict";' : ""}verifyKeep((verifyName) => eval(verifyName));${source}`;
  const parameters = ["exports", "require", "module", "__filename", "__dirname"];
  let run;
  try {
    run = vm.compileFunction(text, parameters, { filename: file });
  } catch (error) {
    if (!/(^|[;}])\s*(export|import)\b|\bawait\b/m.test(source)) throw error;
  }
  // An unguarded main part may exit, or fail for want of input or arguments, once the functions are defined.
  const exited = Symbol("exit");
  process.exit = () => {
    throw exited;
  };
  try {
    if (run) run.call(own.exports, own.exports, requireBeside, own, file, path.dirname(file));
    else loaded.exported = await importCopy(text, file, requireBeside);
  } catch (error) {
    const wantsInput = /stdin|argv|readFileSync\(\s*0/.test(source) && !/MODULE_NOT_FOUND/.test(error?.code);
    if (!loaded.lookUp || !(error === exited || wantsInput)) throw error;
  }
  process.exit = exit;
  return { exported: { default: own.exports, ...own.exports }, ...loaded };
}

function exactNumber(word) {
  if (BigInt(Number(word)) !== BigInt(word)) giveUp("verify-refusal", `${word} does not fit a JavaScript number`);
  return Number(word);
}

// The exact value of a finite number, as a whole mantissa and a power of two.
function hexFloat(number) {
  const [bits] = new BigUint64Array(Float64Array.of(Math.abs(number)).buffer);
  const exponent = bits >> 52n || 1n;
  return `${number < 0 ? "-" : ""}0x${(bits - ((exponent - 1n) << 52n)).toString(16)}p${exponent - 1075n}`;
}

// The exact text of a number. Text that is not one word is quoted, so that it reads as no number.
function oneWord(result) {
  const answer = Number.isFinite(result) ? hexFloat(result) : `${result}`;
  return /^\S+$/.test(answer) ? answer : JSON.stringify(answer);
}

// The numbers of a board, row by row, or else words that describe its wrong shape.
function boardText(board, rows, cols) {
  const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value);
  if (!isList(board)) return `a value of type ${typeof board}`;
  const lines = Array.from(board).filter(isList);
  const isNested = lines.length === rows && board.length === rows && lines.every((line) => line.length === cols);
  if (!isNested && (lines.length > 0 || board.length !== rows * cols)) {
    const lengths = [...new Set(lines.map((line) => line.length))].join(" or ");
    return `a list of length ${board.length}${lengths && ` with rows of length ${lengths}`}`;
  }
  const cells = isNested ? lines.flatMap((line) => Array.from(line)) : Array.from(board);
  return cells.some(isList) ? "a list in place of a number" : cells.map(oneWord).join(" ");
}

async function work([mode, file, script, name = ""], answers) {
  const cases = asDriver(() => fs.readFileSync(0, "utf8").split("\n").filter(Boolean));
  const send = (line) => asDriver(() => writeAll(answers, `${line}\n`));
  asDriver(printAtOnce);
  if (answers === 1) asDriver(divertWrites);
  const loaded = await load(path.resolve(file), script);
  const functions = asDriver(() => findFunctions(loaded, name));
  if (mode === "list") listFunctions(functions, await importedModules()).forEach(send);
  else send(oneWord(1 / 3));
  for (const line of cases) {
    const call = asDriver(() => functions.get(name).call);
    const numbers = line.split(" ").map(exactNumber);
    // For a whole board, the line begins with its rows and columns.
    const size = numbers.splice(0, mode === "grid" ? 2 : 0);
    const result = await call(...numbers);
    send(mode === "grid" ? boardText(result, ...size) : oneWord(result));
  }
  exit(0);
}

if (isMainThread) {
  // Only a new thread can be given a larger stack.
  const options = { resourceLimits: { stackSizeMb: STACK_MEGABYTES }, stdout: true, stderr: true };
  asDriver(() => new Worker(__filename, { ...options, workerData: [process.argv.slice(2), takeOutput()] }))
    .on("error", (error) => (error?.code === "ERR_WORKER_INIT_FAILED" ? giveUp("verify-driver-fault", error) : crash(error)))
    .on("exit", exit);
} else {
  work(...workerData).catch(crash);
}
