// Finds the functions of a loaded file, and reads their parameters.
"use strict";

const BUILT_IN = new Set(["_", "require", "verifyKeep", ...Object.getOwnPropertyNames(globalThis)]);

const textOf = (value) => Function.prototype.toString.call(value);

function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

// The parameters, with `?` after an optional one and `...` for any number of them.
function parametersOf(value) {
  const text = textOf(value).replace(/\/\*[^]*?\*\/|\/\/.*/g, "");
  if (value.length === 0 && /\barguments\b|\[native code\]/.test(text)) return ["..."];
  const lone = /^(?:async\s+)?([\w$]+)\s*=>/.exec(text);
  if (lone) return [lone[1]];
  const declarations = [""];
  let depth = 0;
  for (const character of text.slice(text.indexOf("(") + 1)) {
    depth += "([{".includes(character) - ")]}".includes(character);
    if (depth < 0) break;
    if (depth === 0 && character === ",") declarations.push("");
    else declarations[declarations.length - 1] += character;
  }
  return declarations
    .filter((declaration) => declaration.trim())
    .map((declaration, index) => {
      const name = /^\s*(\.\.\.|[\w$]+)/.exec(declaration)?.[1] ?? "_";
      // JavaScript lets a caller omit any parameter. One after the fourth is usually a memo, so it is optional.
      return name !== "..." && index >= Math.min(value.length, 4) ? `${name}?` : name;
    });
}

function* methodsOf(Class, name) {
  const method = (key, declared, owner) => [`${name}.${key}`, declared, (...numbers) => owner()[key](...numbers)];
  // A class field that holds a function exists only on an instance, so one is made.
  const object = name === "Solution" ? attempt(() => new Class()) : undefined;
  const holders = [[Class, () => Class]];
  for (let at = object ?? Class.prototype; at && at !== Object.prototype; at = Object.getPrototypeOf(at)) {
    holders.push([at, () => new Class()]);
  }
  for (const [holder, owner] of holders) {
    for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(holder))) {
      if (typeof value === "function" && key !== "constructor") yield method(key, value, owner);
    }
  }
}

// Yields the name, the declared function, and a way to call it, for all that `value` holds.
function* functionsIn(value, name) {
  if (typeof value === "function") {
    const isClass = /^class\b/.test(textOf(value));
    if (!isClass) yield [name, value, value];
    yield* methodsOf(value, name === "default" && isClass ? value.name.replace(/^(default)?$/, "Solution") : name);
  } else if (value && Object.getPrototypeOf(value) === Object.prototype) {
    for (const [key, member] of Object.entries(value)) {
      if (typeof member === "function") yield [name === "default" ? key : `${name}.${key}`, member, member.bind(value)];
    }
  }
}

// Maps each function and class that one of `modules` exports to the file of that module.
function originsIn(modules) {
  const origins = new Map();
  for (const [file, exports] of modules) {
    for (const value of [exports, ...(attempt(() => Object.values(exports)) ?? [])]) {
      const members = attempt(() => [...functionsIn(value, "")].map(([, declared]) => declared)) ?? [];
      for (const held of [value, ...members]) origins.set(held, file);
    }
  }
  return origins;
}

// Maps each name to its parameters and a way to call it. Imported functions count only where their
// name says that they may be the solution. The top level cannot be listed, so each word is tried.
function findFunctions({ source, exported, lookUp }, wanted) {
  const words = [...new Set(source.match(/[\p{L}_$][\p{L}\d_$]*/gu))].filter((word) => !BUILT_IN.has(word));
  const locals = words
    .filter((word) => word !== "exports" && word !== "module" && word !== "this")
    .map((word) => [word, attempt(() => lookUp(word))])
    // `module.exports = new Solver()` exports the methods of that class.
    .map(([word, value]) => [word, value, Object.values(exported).some((object) => object?.constructor === value)]);
  const found = new Map();
  for (const [name, holder, isExported] of [...Object.entries(exported).map((entry) => [...entry, true]), ...locals]) {
    for (const [path, declared, call] of functionsIn(holder, name)) {
      const isInSource = source.includes(textOf(declared));
      if (!isInSource && !/knight|^default$/i.test(path) && path !== wanted) continue;
      // An export keeps its name. Another function of that name at the top level becomes `local.NAME`.
      const namesake = found.get(path);
      const isHidden = !isExported && namesake?.isExported && namesake.declared !== declared && namesake.holder !== holder;
      const key = isHidden ? `local.${path}` : path;
      if (!found.has(key)) found.set(key, { parameters: parametersOf(declared), declared, holder, call, isExported, isInSource });
    }
  }
  // A default export that also has the usual name is one function, not two.
  for (const [path, entry] of found) {
    if (/^knight_?probability$/i.test(path) && entry.declared === exported.default) {
      entry.isExported = true;
      found.delete("default");
    }
  }
  return found;
}

// One line for each of `functions`. `modules` holds the file and the exports of each imported module.
function listFunctions(functions, modules) {
  const origins = originsIn(modules);
  return [...functions].map(([path, { parameters, declared, holder, isExported, isInSource }]) => {
    const origin = !isInSource && (origins.get(declared) ?? origins.get(holder));
    return [`${path}(${parameters.join(", ")})`, isExported && "exported", origin && `from ${origin}`].filter(Boolean).join("\t");
  });
}

module.exports = { findFunctions, listFunctions };
