// Answers `n k row col` lines with the function in a file.
// The arguments are that file, and a copy of it that loads as an ES module.
"use strict";

const fs = require("fs");
const path = require("path");
const vm = require("vm");
const { createRequire } = require("module");
const { pathToFileURL } = require("url");

const NAMES = ["knightProbability", "knight_probability"];
const NO_FUNCTION = 86;

// Gives what the file exports, and a way to look up the names at its top level.
async function load(file, moduleCopy) {
  const source = fs.readFileSync(file, "utf8").replace(/^\uFEFF/, "").replace(/^#!/, "//");
  const parameters = ["exports", "require", "module", "__filename", "__dirname"];
  const body = `${source}\n;return (verifyName) => eval(verifyName);`;
  const options = { filename: file };
  try {
    new vm.Script(source, options);
  } catch (error) {
    if (!/(^|[;}])\s*(export|import)\b/m.test(source)) throw error;
    const exported = await import(pathToFileURL(moduleCopy));
    return [exported, exported.verifyLookUp];
  }
  const run = vm.compileFunction(body, parameters, options);
  const [own, absolute] = [{ exports: {} }, path.resolve(file)];
  const lookUp = run(own.exports, createRequire(absolute), own, absolute, path.dirname(absolute));
  return [{ ...own.exports, default: own.exports }, lookUp];
}

// Gives the function, on a new `Solution` for each call if it is a method.
function find(exported, lookUp) {
  const named = (name) => lookUp(`typeof ${name} === "undefined" ? undefined : ${name}`) ?? exported[name];
  for (const Class of [named("Solution"), exported.default]) {
    if (typeof Class !== "function") continue;
    for (const name of NAMES) {
      if (Class[name]) return (...numbers) => Class[name](...numbers);
      if (Class.prototype?.[name] || (Class.name === "Solution" && new Class()[name])) {
        return (...numbers) => new Class()[name](...numbers);
      }
    }
  }
  const candidates = [...NAMES.map(named), ...NAMES.map((name) => exported.default?.[name]), exported.default];
  return candidates.find((candidate) => typeof candidate === "function");
}

// LeetCode supplies lodash as `_`. It is a package, so it is taken from beside the file.
function supplyLodash(file) {
  const code = fs.readFileSync(file, "utf8").replace(/\/\*[^]*?\*\/|\/\/.*/g, "");
  if (!/(^|[^\w$.])_\.\w+\(/.test(code) || /(^|[^\w$.])_\s*([=,)]|from\b|of\b)/.test(code)) return;
  try {
    globalThis._ = createRequire(path.resolve(file))("lodash");
  } catch {
    console.error("it uses lodash, which is not installed; run `npm install lodash` beside it");
    process.exit(1);
  }
}

// Does work of the driver's own, in which an error is not the solution's.
function ours(work) {
  try {
    return work();
  } catch (error) {
    fs.writeSync(2, `\nverify-driver-fault: ${error}\n`);
    process.exit(1);
  }
}

function exactNumber(word) {
  if (BigInt(Number(word)) !== BigInt(word)) throw `${word} does not fit a JavaScript number`;
  return Number(word);
}

async function main() {
  const cases = ours(() => fs.readFileSync(0, "utf8").split("\n").filter(Boolean));
  Object.defineProperty(process, "stdout", { value: process.stderr });
  supplyLodash(process.argv[2]);
  const solve = find(...(await load(process.argv[2], process.argv[3])));
  if (!solve) process.exit(NO_FUNCTION);
  for (const line of cases) {
    const answer = await solve(...ours(() => line.split(" ").map(exactNumber)));
    ours(() => fs.writeSync(1, `${answer}\n`));
  }
  process.exit(0);
}

// Left uncaught, an error is printed with its place in the source.
main();
