// @ts-check
// Loads an answer in JavaScript and calls it, or runs it as a warm program. README.md has the protocol.
// Preloaded by `node --require`, it lets a plain run use what the shells of V8 and SpiderMonkey offer.
'use strict';

const { closeSync, openSync, readFileSync, readSync, writeSync } = require('node:fs');
const { createRequire, Module } = require('node:module');
const { dirname, resolve } = require('node:path');
const { format, types } = require('node:util');
const vm = require('node:vm');

const { Array, Buffer, Error, JSON, Object, Reflect, console, process, setImmediate } = globalThis;
/** @type {Record<string, any>} */
const host = globalThis;

const MOST_ENTRIES = 64;
const REPORT_ARGUMENTS = 1;
const RELOAD = 2;
const STACK_KILOBYTES = Number(/--stack-size=(\d+)/.exec(process.execArgv.join())?.[1] ?? 0);
const MODULE_PARAMETERS = ['exports', 'require', 'module', '__filename', '__dirname'];

// Requests and records

/** @param {string} text */
function writeOut(text) {
  let done = 0;
  try {
    done = writeSync(1, text);
  } catch (error) {
    ignoreFullPipe(error);
  }
  if (done === Buffer.byteLength(text)) return;
  for (const bytes = Buffer.from(text); done < bytes.length; ) {
    try {
      done += writeSync(1, bytes, done);
    } catch (error) {
      ignoreFullPipe(error);
    }
  }
}

/** @param {any} error */
function ignoreFullPipe(error) {
  if (error.code !== 'EAGAIN') throw error;
}

/** @param {string} json */
function send(json) {
  writeOut(`\0\x1e${json}\n`);
}

/** @returns {() => string | undefined} Gives the next request, or nothing at their end. */
function requestReader() {
  let buffer = Buffer.allocUnsafeSlow(1 << 16);
  let [lines, next] = [/** @type {string[]} */ ([]), 0];
  const linesOf = isolated(() => (/** @type {string} */ text) => text.split('\n'))();
  return () => {
    if (next < lines.length) return lines[next++];
    let filled = 0;
    do {
      if (filled === buffer.length) buffer = Buffer.concat([buffer], 2 * filled);
      const count = readSync(3, buffer, filled, buffer.length - filled, null);
      if (count === 0) return undefined;
      filled += count;
    } while (buffer[filled - 1] !== 10);
    lines = linesOf(buffer.toString('utf8', 0, filled - 1));
    next = 1;
    return lines[0];
  };
}

/** @type {vm.Context | undefined} */
let ownRealm;

/**
 * The same function in a realm of the driver's own, whose prototypes no answer can change. It closes over nothing.
 * @template {Function} F
 * @param {F} code
 * @returns {F}
 */
function isolated(code) {
  ownRealm ??= newContext();
  return vm.runInContext(`'use strict';(${code})`, ownRealm);
}

/** A context's globals are much faster where it need not mirror an object. */
function newContext() {
  return vm.createContext(vm.constants?.DONT_CONTEXTIFY ?? {});
}

// Values

/**
 * Converts between JSON and the answer's values. Runs isolated.
 * @param {typeof JSON.parse} parse The answer's realm's, so that arguments are its own arrays.
 * @param {typeof types} types
 * @param {typeof Buffer.isBuffer} isBuffer
 */
function codec(parse, types, isBuffer) {
  const [MOST_ITEMS, MOST_DEPTH, MOST_SHOWN] = [1e6, 100, 300];
  const { Array, BigInt, JSON, Number, Object, String, Symbol } = globalThis;
  const TEXT_OR_NUMBER = /"(?:[^"\\]+|\\.)*"|[-\d][-+.\deE]*/g;
  const HALF_A_PAIR = /\p{Surrogate}/u;
  const INTEGER = '\0integer';

  /** @param {string} shown */
  const opaque = (shown) => `{"$":${quote(shown.slice(0, MOST_SHOWN).replace(/\p{Surrogate}/gu, '\ufffd'))}}`;
  /** @type {(text: string) => string} */
  const quote = (text) => (HALF_A_PAIR.test(text) ? opaque(JSON.stringify(text)) : JSON.stringify(text));

  /** @param {number} number */
  function encodeNumber(number) {
    if (!Number.isFinite(number)) return opaque(`${number}`);
    // Past 2**53 the usual digits are rounded, and would stand for another integer.
    return Number.isInteger(number) && !Number.isSafeInteger(number) ? `${BigInt(number)}` : `${number}`;
  }

  /** @type {(value: any, depth?: number) => string} */
  function encode(value, depth = 0) {
    if (value === undefined || value === null) return 'null';
    if (typeof value === 'number') return encodeNumber(value);
    if (typeof value === 'string') return quote(value);
    if (typeof value === 'boolean' || typeof value === 'bigint') return `${value}`;
    if (typeof value !== 'object') return opaque(`a ${typeof value}`);
    if (depth >= MOST_DEPTH) throw new RangeError(`the result is nested more than ${MOST_DEPTH} deep`);
    if (Array.isArray(value)) return encodeList(value, depth + 1);
    if (types.isBoxedPrimitive(value)) return encode(value.valueOf());
    if (isBuffer(value)) return quote(value.toString(value.toString().includes('\ufffd') ? 'latin1' : 'utf8'));
    if (types.isMap(value)) return encodeFields([...value], depth + 1);
    if (Symbol.iterator in value) return encodeList(itemsOf(value), depth + 1);
    if (types.isDate(value) || types.isRegExp(value) || types.isNativeError(value)) return opaque(String(value));
    return encodeFields(Object.entries(value), depth + 1);
  }

  /** @type {(items: any[], depth: number) => string} */
  function encodeList(items, depth) {
    let json = '[';
    for (let at = 0; at < items.length; at++) json += (at ? ',' : '') + encode(items[at], depth);
    return `${json}]`;
  }

  /** @type {(fields: any[][], depth: number) => string} */
  function encodeFields(fields, depth) {
    const byName = new Map(fields.map((field) => [JSON.stringify(String(field[0])), encode(field[1], depth)]));
    return `{${[...byName].map((field) => field.join(':')).join()}}`;
  }

  /** @param {Iterable<any>} sequence */
  function itemsOf(sequence) {
    const items = [];
    for (const item of sequence) {
      if (items.push(item) > MOST_ITEMS) throw new RangeError('the result has more than a million items');
    }
    return items;
  }

  /**
   * The groups of a request, with a BigInt for each integer of the arguments that `isBig` picks by their place.
   * Nothing, if a Number cannot hold one of the others.
   * @param {string} line
   * @param {(place: number) => boolean} isBig
   * @returns {any[][] | undefined}
   */
  function exactGroups(line, isBig) {
    /** @param {string} token */
    const marked = (token) => (/^-?\d+$/.test(token) ? `{${JSON.stringify(INTEGER)}:"${token}"}` : token);
    const groups = parse(line.replace(TEXT_OR_NUMBER, marked))[2];
    let [place, fits] = [0, true];
    /** @param {string} digits */
    const integer = (digits) => {
      if (isBig(place)) return BigInt(digits);
      fits &&= Number.isFinite(+digits) && BigInt(+digits) === BigInt(digits);
      return +digits;
    };
    /** @type {(value: any) => any} */
    const restored = (value) => {
      if (typeof value !== 'object' || value === null) return value;
      if (Object.hasOwn(value, INTEGER)) return integer(value[INTEGER]);
      for (const key of Object.keys(value)) value[key] = restored(value[key]);
      return value;
    };
    for (const group of Object.values(groups)) {
      for (let at = 0; at < group.length; at++, place++) group[at] = restored(group[at]);
    }
    return fits ? groups : undefined;
  }

  return {
    encode,
    exactGroups,
    /** @param {string} line */
    hasLongNumber: (line) => /(?<![.\d])\d{16}/.test(line),
    /** @param {any[][]} groups */
    encodeArguments: (groups) => encodeList(Object.values(groups).flat(), 0),
    /**
     * What was thrown, and the last line of the answer that it came through.
     * @param {any} error
     * @param {string} file
     */
    failure(error, file) {
      const isError = types.isNativeError(error);
      const message = isError ? `${error.name}: ${error.message}` : `threw ${encode(error)}`;
      const line = parseInt(isError ? String(error.stack).split(`${file}:`)[1] : '') || undefined;
      return { message: message.slice(0, MOST_SHOWN).replace(/\p{Surrogate}/gu, '\ufffd'), line };
    },
  };
}

// The source

/**
 * Reads just enough of JavaScript to tell what a source defines and uses. Runs isolated.
 * Where it takes a division for a pattern, or the reverse, only the choice of entries can suffer.
 */
function outliner() {
  /** @typedef {{text: string, at: number, depth: number, startsLine: boolean}} Token */
  const GAP = /(?:\s+|\/\/.*|\/\*[^]*?\*\/|^#!.*)*/y;
  const PLAIN = /[\p{ID_Continue}$]+|"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^])*'|=>|\.\.\.|\+\+|--|[=!]==?|[^]/uy;
  const PATTERN = /\/(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\/\w*/y;
  const TEMPLATE_PART = /[`}](?:[^`\\$]|\\[^]|\$(?!\{))*(?:`|\$\{)/y;
  const NAME = /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u;
  const ENDS_VALUE = /(?:[\p{ID_Continue}$)\]}"'`]|\+\+|--|.\/)$/u;
  const BEFORE_VALUE = /^(?:return|typeof|case|in|of|do|else|void|yield|await|new|delete|throw|async)$/;

  /** @param {Token | undefined} token */
  const endsValue = (token) => token !== undefined && ENDS_VALUE.test(token.text) && !BEFORE_VALUE.test(token.text);

  /** @param {string} source */
  function tokenize(source) {
    /** @type {(pattern: RegExp, at: number) => string | undefined} */
    const match = (pattern, at) => Object.assign(pattern, { lastIndex: at }).exec(source)?.[0];
    const [tokens, open] = [/** @type {Token[]} */ ([]), /** @type {string[]} */ ([])];
    for (let at = 0; ; ) {
      const gap = match(GAP, at) ?? '';
      at += gap.length;
      const first = source[at];
      if (first === undefined) return tokens;
      const isTemplate = first === '`' || (first === '}' && open.at(-1) === '${');
      const isPattern = first === '/' && !endsValue(tokens.at(-1));
      const text = match(isTemplate ? TEMPLATE_PART : isPattern ? PATTERN : PLAIN, at) ?? first;
      if (')]}'.includes(first)) open.pop();
      tokens.push({ text, at, depth: open.length, startsLine: gap.includes('\n') });
      if (isTemplate ? text.endsWith('${') : '([{'.includes(first)) open.push(isTemplate ? '${' : first);
      at += text.length;
    }
  }

  /** @type {(tokens: Token[], opening: number) => number} */
  function closing(tokens, opening) {
    let at = opening + 1;
    while (tokens[at]?.depth > tokens[opening].depth) at++;
    return at;
  }

  /**
   * The tokens of the parameters, if an arrow or an unnamed `function` starts here.
   * @type {(tokens: Token[], at: number) => Token[] | undefined}
   */
  function parametersAt(tokens, at) {
    if (tokens[at]?.text === 'async' && tokens[at + 1]?.text !== '=>') at++;
    const isKeyword = tokens[at]?.text === 'function';
    if (isKeyword) at += tokens[at + 1]?.text === '*' ? 2 : 1;
    if (tokens[at]?.text !== '(') return !isKeyword && tokens[at + 1]?.text === '=>' ? [tokens[at]] : undefined;
    const end = closing(tokens, at);
    return isKeyword || tokens[end + 1]?.text === '=>' ? tokens.slice(at + 1, end) : undefined;
  }

  /** @type {(tokens: Token[], at: number) => boolean} */
  const isVariable = (tokens, at) => NAME.test(tokens[at].text) && tokens[at - 1]?.text !== '.';

  /** @param {Token[]} tokens */
  const withoutFunctionNames = (tokens) =>
    tokens.filter(({ text }, at) => {
      const keyword = tokens[at - (tokens[at - 1]?.text === '*' ? 2 : 1)];
      return keyword?.text !== 'function' || !NAME.test(text);
    });

  /**
   * The variables that code reads: all of them, and those that are sure not to be its own.
   * @param {string} code
   */
  function mentions(code) {
    const tokens = withoutFunctionNames(tokenize(code));
    const [all, own] = [new Set(), new Set()];
    const evaluates = tokens.some(({ text }) => text === 'eval');
    tokens.forEach(({ text }, at) => {
      if (isVariable(tokens, at)) (tokens[at + 1]?.text === '=' ? own : all).add(text);
      else if (evaluates && /^["'`}]/.test(text)) text.match(/[\p{ID_Continue}$]+/gu)?.forEach((word) => all.add(word));
      const parameters = parametersAt(tokens, at) ?? [];
      parameters.forEach(({ text, depth }, place) => {
        const isFirstWord = place === 0 || [',', '...'].includes(parameters[place - 1].text);
        if (isFirstWord && depth === parameters[0].depth) own.add(text);
      });
    });
    return { all, sure: new Set([...all].filter((name) => !own.has(name))) };
  }

  /**
   * A helper is used by something that it does not use in turn.
   * @type {(names: string[], uses: Map<string, Set<string>>) => string[]}
   */
  function withoutHelpers(names, uses) {
    const reach = new Map([...uses.keys()].map((name) => [name, new Set([name])]));
    for (const found of reach.values()) {
      for (const name of found) uses.get(name)?.forEach((used) => uses.has(used) && found.add(used));
    }
    return names.filter((name) => [...reach].every(([user, used]) => !used.has(name) || reach.get(name)?.has(user)));
  }

  return {
    /** @param {string} source */
    outline(source) {
      const tokens = tokenize(source);
      const variables = tokens.filter((_, at) => isVariable(tokens, at));
      /** @type {(token: Token, at: number) => boolean} */
      const startsUnnamed = ({ depth, startsLine }, at) => {
        const before = tokens[at - 1];
        const startsStatement = !before || /^[;,}]$/.test(before.text) || (startsLine && endsValue(before));
        return depth === 0 && startsStatement && parametersAt(tokens, at) !== undefined;
      };
      const starts = tokens.filter(startsUnnamed).map(({ at }) => at);
      return {
        words: new Set(tokens.map(({ text }) => text)),
        variables: new Set(variables.map(({ text }) => text)),
        hasBigInt: tokens.some(({ text }) => /^\d\w*n$|^BigInt$/.test(text)),
        /** The source, with each unnamed function at its top level also stored in the list of that name. */
        keepingUnnamed: (/** @type {string} */ list) =>
          [0, ...starts].map((at, n) => (n ? ` ${list}[${n - 1}]=` : '') + source.slice(at, starts[n])).join(''),
      };
    },

    /**
     * How many arguments a function can use. Its `length` leaves out the optional ones.
     * @param {string} code
     */
    mostArguments(code) {
      const tokens = withoutFunctionNames(tokenize(code));
      const parameters = parametersAt(tokens, 0);
      if (!parameters || code.includes('[native code]') || code.includes('arguments')) return null;
      const outer = parameters.filter(({ depth }) => depth === parameters[0].depth).map(({ text }) => text);
      return outer.includes('...') ? null : outer.filter((text) => text === ',').length + Math.min(outer.length, 1);
    },

    /**
     * The names that no other function uses, and if there are any, that the top level does not use either.
     * @param {string} source
     * @param {Record<string, string>} functions The code of each.
     */
    chief(source, functions) {
      const names = Object.keys(functions);
      const uses = names.map((name) => ({ name, ...mentions(functions[name]) }));
      const sure = withoutHelpers(names, new Map(uses.map(({ name, sure }) => [name, sure])));
      const rest = uses.filter(({ name }) => sure.includes(name));
      const found = withoutHelpers(sure, new Map(rest.map(({ name, all }) => [name, all])));
      const longestFirst = Object.values(functions).sort((a, b) => b.length - a.length);
      const atTop = mentions(longestFirst.reduce((code, inner) => code.replace(inner, '0'), source)).all;
      const unused = found.filter((name) => !atTop.has(name));
      return (unused.length ? unused : found).reverse();
    },
  };
}

// What the shells of V8 and SpiderMonkey, and browsers, give a golfer

/** Packed code may hide the others behind `eval`. */
const SHELL_WORDS = /(?<![\w$.])(?:print|write|putstr|alert|readline|prompt|arguments|eval)(?![\w$])/;

/**
 * @param {(text: string) => void} write
 * @param {() => string} readAll
 */
function shellGlobals(write, readAll) {
  /** @type {string | undefined} */
  let input;
  let at = 0;
  const readline = () => {
    input ??= readAll();
    if (at >= input.length) return undefined;
    const [start, end] = [at, input.indexOf('\n', at)];
    at = end < 0 ? input.length : end + 1;
    return input.slice(start, end < 0 ? undefined : end);
  };
  /** @param {any[]} values */
  const joined = (values) => {
    let text = '';
    for (let place = 0; place < values.length; place++) text += `${place ? ' ' : ''}${values[place]}`;
    return text;
  };
  return {
    print: (/** @type {any[]} */ ...values) => write(`${joined(values)}\n`),
    write: (/** @type {any[]} */ ...values) => write(joined(values)),
    putstr: (value = '') => write(`${value}`),
    alert: (value = '') => write(`${value}\n`),
    readline,
    prompt: () => readline() ?? null,
  };
}

/** Whether a source calls on a shell, and on nothing of Node's. It then runs as a script, with `arguments`. */
function isForShell(/** @type {string} */ source) {
  if (!SHELL_WORDS.test(source) || /\b(?:require|process|module|import|export)\s*[(.`{*]/.test(source)) return false;
  return !syntaxError(() => new vm.Script(source));
}

/** Before a plain run. Node lets a preloaded module replace `runMain`. */
function prepareShell() {
  const path = process.argv[1];
  const source = readFileSync(path, 'utf8');
  if (!isForShell(source)) return;
  const shell = shellGlobals(writeOut, () => readFileSync(0, 'utf8'));
  Object.assign(host, shell, { require: createRequire(path), arguments: process.argv.slice(2) });
  Module.runMain = () => vm.runInThisContext(source, { filename: path });
}

// Functions

class Exit extends Error {}
class ReadsInput extends Error {}

/** Makes all printing immediate, so that it comes before the record, and ends only the call on an exit. */
function prepareGlobals(/** @type {string} */ path) {
  const { EventEmitter } = require('node:events');
  const write = (/** @type {any} */ text) => Boolean(writeOut(`${text}`) ?? true);
  Object.defineProperty(process, 'stdout', { value: Object.assign(new EventEmitter(), { fd: 1, write }) });
  console.log = (...values) => writeOut(`${format(...values)}\n`);
  process.argv.splice(1, Infinity, path);
  process.exit = (status) => {
    throw status ? new Error(`exit status ${status}`) : new Exit();
  };
  const shell = shellGlobals(writeOut, () => {
    throw new ReadsInput();
  });
  Object.assign(host, shell, { require: createRequire(path) });
  // With stdin unreadable a program stops at once, where it might loop on an empty input.
  closeSync(0);
  openSync('/dev/null', 'w');
}

/** A source that may define functions. */
class Answer {
  static KEPT = 'caddie$kept';

  /** @param {string} file */
  constructor(file) {
    this.file = file;
    this.source = readFileSync(file, 'utf8');
    this.reader = isolated(outliner)();
    this.outline = this.reader.outline(this.source);
    this.evaluate = eval;
    this.codeOf = Function.prototype.call.bind(Function.prototype.toString);
    this.globalsBefore = Object.getOwnPropertyDescriptors(host);
    const keeping = this.outline.keepingUnnamed(Answer.KEPT);
    // A declaration keeps the value of the last expression, and its `eval` sees the source's `let` and `const`.
    const ending = `\n;let ${Answer.KEPT}$=${Answer.KEPT}.lookup=$$$=>eval($$$)\n//# sourceURL=${file}`;
    const canKeep = !syntaxError(() => new vm.Script(keeping));
    this.flaw = canKeep ? undefined : syntaxError(() => new vm.Script(this.source, { filename: file }));
    this.code = (canKeep ? keeping : this.source) + ending;
    this.shadowed = [...this.outline.variables].filter((name) => Object.hasOwn(this.globalsBefore, name));
  }

  /** @param {string[]} words */
  has(...words) {
    return words.some((word) => this.outline.words.has(word));
  }

  /** Evaluates the source, after undoing what it did to the globals. */
  load() {
    const names = Object.keys(host);
    for (let at = 0; at < names.length; at++) if (!Object.hasOwn(this.globalsBefore, names[at])) delete host[names[at]];
    for (let at = 0; at < this.shadowed.length; at++) {
      Reflect.defineProperty(host, this.shadowed[at], this.globalsBefore[this.shadowed[at]]);
    }
    const [kept, module] = [/** @type {any} */ ([]), { exports: {} }];
    Object.defineProperty(host, Answer.KEPT, { value: kept, configurable: true });
    Object.assign(host, { module, exports: module.exports });
    const last = (0, this.evaluate)(this.code);
    delete host[Answer.KEPT];
    return { unnamed: kept, last, lookup: kept.lookup, exported: module.exports };
  }
}

/**
 * Picks the functions that may be the answer, the likeliest first, and the ways to call each. Runs isolated.
 * @typedef {ReturnType<Answer['load']>} Loaded
 * @param {Answer} answer
 * @param {Loaded} loaded
 * @param {Record<string, any>} host
 */
function chooseEntries(answer, loaded, host) {
  const { outline, reader, codeOf, globalsBefore } = answer;
  /** @type {(name: string, find: (loaded: Loaded) => any) => {name: string, find: typeof find, value: any}[]} */
  const candidate = (name, find) => {
    try {
      return typeof find(loaded) === 'function' ? [{ name, find, value: find(loaded) }] : [];
    } catch {
      return [];
    }
  };
  /** @type {(found: {name: string, value: any}) => boolean} */
  const isNew = ({ name, value }) => !Object.hasOwn(globalsBefore, name) || answer.source.includes(codeOf(value));
  const packed = Object.keys(host).filter((name) => !Object.hasOwn(globalsBefore, name));
  const names = [...new Set([...outline.variables, ...packed])].filter((name) => !/^(?:function|async)$/.test(name));
  const named = names.flatMap((name) => candidate(name, (now) => now.lookup(name))).filter(isNew);
  // The last value may be a builtin or a bound function, but also a helper that is stored in some object.
  named.push(...candidate('', (now) => now.last).filter((last) => named.every(({ value }) => value !== last.value)));
  const unnamed = [
    ...candidate('', (now) => now.exported),
    ...Object.keys(loaded.unnamed)
      .filter((key) => key !== 'lookup')
      .flatMap((key) => candidate('', (now) => now.unnamed[key]))
      .reverse(),
  ];
  const code = Object.fromEntries(named.map(({ name, value }) => [name, codeOf(value)]));
  const chief = () => reader.chief(answer.source, code).flatMap((name) => named.filter((found) => found.name === name));
  const functions = (unnamed.length ? unnamed : chief()).filter(
    ({ value }, at, all) => all.findIndex((other) => other.value === value) === at,
  );

  /** @type {{note: string, isBig?: (place: number) => boolean}[]} */
  const ways = [{ note: '' }, { note: 'BigInt arguments', isBig: () => true }];
  if (outline.hasBigInt) {
    ways.push({ note: 'a BigInt first', isBig: (place) => place === 0 });
    ways.push({ note: 'BigInts after the first', isBig: (place) => place > 0 });
  }
  return ways.flatMap((way) =>
    functions.map((found) => ({ ...found, ...way, most: reader.mostArguments(codeOf(found.value)) })),
  );
}

/** @param {() => unknown} compile */
function syntaxError(compile) {
  try {
    compile();
    return undefined;
  } catch (/** @type {any} */ error) {
    const [place, , marks] = String(error.stack).split('\n');
    const column = (marks ?? '').indexOf('^') + 1 || undefined;
    return { error: `${error}`, line: Number(place.split(':').at(-1)) || undefined, column };
  }
}

/**
 * Runs `work` with little more stack than Node has by default. Arguments fill the rest, as its size cannot change.
 * @template T
 * @param {() => T} work
 * @returns {T}
 */
function withShallowStack(work) {
  const spare = STACK_KILOBYTES - 1500;
  return spare > 0 ? Reflect.apply(work, undefined, new Array(spare * 128)) : work();
}

/** @param {string} file */
function serveFunctions(file) {
  prepareGlobals(resolve(file));
  const { parse } = JSON;
  const values = isolated(codec)(parse, types, Buffer.isBuffer);
  const nextRequest = requestReader();
  const answer = new Answer(file);
  const waitsForTimers = answer.has('setTimeout', 'setInterval', 'setImmediate', 'then', 'await', 'nextTick');
  const never = () => false;

  if (answer.flaw) {
    // A module may import, await and return at its top level.
    const isModule = answer.has('import', 'export', 'await') || !syntaxError(() => vm.compileFunction(answer.source));
    return send(JSON.stringify({ entries: [], ...(isModule ? {} : { ...answer.flaw, syntax: true }) }));
  }
  if (answer.has('stdin', 'argv')) return send('{"entries":[]}');

  /** @type {ReturnType<typeof chooseEntries>} */
  let entries;
  try {
    entries = isolated(chooseEntries)(answer, answer.load(), host).slice(0, MOST_ENTRIES);
  } catch (/** @type {any} */ error) {
    const isProgram = error instanceof Exit || error instanceof ReadsInput || error?.code === 'EBADF';
    const { message, line } = values.failure(error, file);
    return send(values.encode(isProgram ? { entries: [] } : { entries: [], error: message, line }));
  }
  const described = entries.map(({ name, note, most }) => ({ name, note, least: 0, most }));
  send(values.encode({ entries: described }));

  /** @type {(result: any, groups: any[][] | undefined) => string} */
  const returned = (result, groups) =>
    `[${values.encode(result)},${result ? 1 : 0}${groups ? `,${values.encodeArguments(groups)}` : ''}]`;

  /** @type {(error: any, groups: any[][] | undefined) => string} */
  const threw = (error, groups) => {
    if (error instanceof Exit) return returned(undefined, groups);
    const { message, line } = values.failure(error, file);
    return values.encode({ error: line ? `${message} (line ${line})` : message });
  };

  /**
   * Replies once the call's promises and timers have run, and then goes on serving.
   * @type {(result: any, groups: any[][] | undefined) => void}
   */
  const replyLater = (result, groups) => {
    let reply = '{"error":"its promise never settled"}';
    (async () => returned(await result, groups))().then(
      (json) => (reply = json),
      (error) => (reply = threw(error, groups)),
    );
    setImmediate(never);
    process.once('beforeExit', () => {
      send(reply);
      setImmediate(serve);
    });
  };

  /**
   * Replies at once, or returns false and leaves the rest to the event loop.
   * @type {(line: string, request: [entry: number, flags: number, groups: any[][]]) => boolean}
   */
  const call = (line, request) => {
    const entry = entries[request[0]];
    const isExact = entry.isBig !== undefined || values.hasLongNumber(line);
    const groups = isExact ? values.exactGroups(line, entry.isBig ?? never) : request[2];
    const reported = request[1] & REPORT_ARGUMENTS ? groups : undefined;
    if (!groups) {
      send('{"unfit":"a Number cannot hold an integer this large"}');
      return true;
    }
    try {
      if (request[1] & RELOAD) {
        const loaded = answer.load();
        for (let at = 0; at < entries.length; at++) entries[at].value = entries[at].find(loaded);
      }
      let result = entry.value;
      for (let at = 0; at < groups.length; at++) {
        if (typeof result !== 'function') throw new TypeError('it returned no function for the next argument');
        result = Reflect.apply(result, undefined, groups[at]);
      }
      if (waitsForTimers || (typeof result === 'object' && types.isPromise(result))) {
        replyLater(result, reported);
        return false;
      }
      send(returned(result, reported));
    } catch (error) {
      send(threw(error, reported));
    }
    return true;
  };

  /**
   * Serves from this request on, and returns the first whose flag for reloading is another.
   * @type {(line: string | undefined, reload: number) => string | undefined}
   */
  const serveWhile = (line, reload) => {
    for (; line !== undefined; line = nextRequest()) {
      const request = parse(line);
      if ((request[1] & RELOAD) !== reload) return line;
      if (!call(line, request)) break;
    }
    return undefined;
  };

  const serve = () => {
    let line = nextRequest();
    // Readings are screened with fresh calls, and a wrong one may recurse without end.
    while ((line = serveWhile(line, 0)) !== undefined) line = withShallowStack(() => serveWhile(line, RELOAD));
  };
  serve();
}

// Programs

/** With these a program could tell its context from a process, or change what all runs share. */
const NEEDS_PLAIN_RUN =
  /\b(?:prototype|__proto__|constructor|[gs]etPrototypeOf|instanceof|globalThis|Reflect|stack|async|await|import)\b/;
/** One chunk of a stream. Within it, Node neither splits the input nor loses output on an exit. */
const MOST_WARM_BYTES = 1 << 16;

/** One run of a program: a stand-in for the little of Node that programs use. Any other use makes the run unfit. */
class WarmRun {
  /**
   * @param {string} input
   * @param {string[]} argv
   */
  constructor(input, argv) {
    this.input = input;
    this.argv = argv;
    this.output = '';
    this.isInputTaken = false;
    /** @type {string | undefined} The reply, from when the run has ended. */
    this.reply = undefined;
    /** @type {(() => void) | undefined} Delivers the input's events, after the main script. */
    this.deliver = undefined;
  }

  /**
   * The program may catch this, but nothing that it does afterwards counts.
   * @type {(reply: unknown) => never}
   */
  end(reply) {
    this.reply ??= JSON.stringify(reply);
    throw this;
  }

  /** @type {(what: string) => never} */
  decline(what) {
    return this.end({ unfit: `it uses ${what}` });
  }

  /** @param {unknown} text */
  write(text) {
    if (this.reply !== undefined) throw this;
    if (typeof text !== 'string' || /\p{Surrogate}/u.test(text)) this.decline('output that is not text');
    this.output += text;
    if (this.output.length > MOST_WARM_BYTES / 4) this.decline('long output');
  }

  takeInput() {
    if (this.isInputTaken) this.decline('its input twice');
    this.isInputTaken = true;
    return this.input;
  }

  /**
   * An object that stands for one of Node's, and has only these members.
   * @template {object} T
   * @param {string} name
   * @param {T} members
   * @returns {T}
   */
  standIn(name, members) {
    const decline = () => this.decline(name);
    const get = (/** @type {any} */ target, /** @type {PropertyKey} */ key) =>
      Object.hasOwn(target, key) ? target[key] : this.decline(`${name}.${String(key)}`);
    return new Proxy(members, { get, set: decline, has: decline, ownKeys: decline, getPrototypeOf: decline });
  }

  /**
   * A stream of the input, which emits each of `pieces` as the event `each`, and then the event `last`.
   * @type {(name: string, events: [each: string, last: string], pieces: (input: string) => unknown[]) => object}
   */
  stream(name, [each, last], pieces) {
    /** @type {Record<string, Function[]>} */
    const listeners = { [each]: [], [last]: [] };
    const on = (/** @type {string} */ event, /** @type {Function} */ listener) => {
      if (!Object.hasOwn(listeners, event) || typeof listener !== 'function') this.decline(`the event ${event}`);
      if (event === each && listeners[each].length === 0) {
        const input = this.takeInput();
        if (Buffer.byteLength(input) >= MOST_WARM_BYTES || /[\r\u2028\u2029]/.test(input)) this.decline('such input');
        this.deliver = () => {
          for (const piece of pieces(input)) [...listeners[each]].forEach((heard) => heard.call(stream, piece));
          [...listeners[last]].forEach((heard) => heard.call(stream));
        };
      }
      if (event === last && listeners[each].length === 0) this.decline(`the event ${last} first`);
      listeners[event].push(listener);
      return stream;
    };
    const stream = this.standIn(name, { on });
    return stream;
  }

  /** The globals of Node that have a stand-in, and `require`. */
  node() {
    const stdin = this.stream('stdin', ['data', 'end'], (input) => (input ? [Buffer.from(input)] : []));
    const lines = (/** @type {string} */ input) => (input ? input.replace(/\n$/, '').split('\n') : []);
    /** @type {Record<string, object>} */
    const modules = {
      fs: this.standIn('fs', {
        readFileSync: (/** @type {unknown} */ file, /** @type {any} */ encoding) => {
          if (file !== 0 && file !== '/dev/stdin') this.decline('a file');
          if (![undefined, 'utf8', 'utf-8', 'ascii', 'latin1'].includes(encoding)) this.decline('an encoding');
          const bytes = Buffer.from(this.takeInput());
          return encoding ? bytes.toString(encoding) : bytes;
        },
      }),
      readline: this.standIn('readline', {
        createInterface: (/** @type {any} */ options, /** @type {unknown[]} */ ...rest) => {
          const isPlain = options === stdin || (options?.input === stdin && Object.keys(options).length === 1);
          return isPlain && !rest.length ? this.stream('readline', ['line', 'close'], lines) : this.decline('options');
        },
      }),
    };
    const write = (/** @type {unknown} */ text, /** @type {unknown[]} */ ...rest) =>
      rest.length ? this.decline('write with options') : Boolean(this.write(text) ?? true);
    const exit = (status = 0) => (Number.isInteger(status) ? this.end([status & 255]) : this.decline('such a status'));
    const from = (/** @type {any} */ value, /** @type {any[]} */ ...rest) => Buffer.from(value, ...rest);
    return {
      require: (/** @type {unknown} */ name) =>
        typeof name === 'string' && Object.hasOwn(modules, name) ? modules[name] : this.decline('a module'),
      globals: {
        console: this.standIn('console', { log: (/** @type {any[]} */ ...values) => this.log(values) }),
        process: this.standIn('process', { argv: this.argv, stdin, stdout: this.standIn('stdout', { write }), exit }),
        Buffer: this.standIn('Buffer', Object.assign(from, { from })),
      },
    };
  }

  /** @param {any[]} values */
  log(values) {
    if (values.some((value) => typeof value === 'function' || types.isProxy(value))) this.decline('a log of code');
    this.write(`${format(...values)}\n`);
  }
}

/** @param {string} file */
function servePrograms(file) {
  const path = resolve(file);
  const source = readFileSync(path, 'utf8');
  const forShell = isForShell(source);
  if (!forShell && syntaxError(() => vm.compileFunction(source, MODULE_PARAMETERS))) {
    return send('{"entries":[],"error":"it is no script"}');
  }
  if (NEEDS_PLAIN_RUN.test(source) || source.startsWith('#!') || file.endsWith('.mjs')) {
    return send('{"entries":[],"error":"it could tell a context from a process"}');
  }
  const script = new vm.Script(forShell ? source : `(function(${MODULE_PARAMETERS}){${source}\n})`, { filename: path });
  const ownGlobal = new vm.Script('this');
  const standard = new Set(vm.runInContext('Object.getOwnPropertyNames(this)', newContext()));
  const deferring = ['Promise', 'WebAssembly', 'Atomics', 'FinalizationRegistry'];
  const missing = [...Object.getOwnPropertyNames(host).filter((name) => !standard.has(name)), ...deferring];
  // Only code that is put together as it runs can reach a global that the source does not name.
  const watched = /\b(?:eval|Function|this)\b/.test(source) ? missing : missing.filter((name) => source.includes(name));

  /** @param {WarmRun} run */
  const start = (run) => {
    const context = newContext();
    const own = ownGlobal.runInContext(context);
    const { require, globals } = run.node();
    for (const name of watched) {
      const decline = () => run.decline(name);
      if (!(name in globals)) Object.defineProperty(own, name, { get: decline, set: decline, configurable: true });
    }
    Object.assign(own, globals);
    if (forShell) {
      const shell = shellGlobals(run.write.bind(run), run.takeInput.bind(run));
      Object.assign(own, shell, { require, arguments: run.argv.slice(2) });
      script.runInContext(context, { displayErrors: false });
    } else {
      const exports = new own.Object();
      script.runInContext(context).call(exports, exports, require, run.standIn('module', {}), path, dirname(path));
    }
    run.deliver?.();
  };

  const nextRequest = requestReader();
  const serve = () => {
    const line = nextRequest();
    if (line === undefined) return;
    const [input, words] = JSON.parse(line);
    const run = new WarmRun(input, [process.execPath, path, ...words]);
    try {
      start(run);
    } catch {
      run.reply ??= '[1]';
    }
    writeOut(`${run.reply?.startsWith('{') ? '' : run.output}\0\x1e${run.reply ?? '[0]'}\n`);
    // A context is freed only once the event loop has turned.
    setImmediate(serve);
  };
  send('{"entries":[]}');
  serve();
}

if (require.main !== module) prepareShell();
else if (process.argv[3] === 'program') servePrograms(process.argv[2]);
else serveFunctions(process.argv[2]);
