// Serves calls of an answer's functions.
'use strict';

const { closeSync, openSync, readFileSync } = require('node:fs');
const { createRequire } = require('node:module');
const { resolve } = require('node:path');
const { format, types } = require('node:util');
const vm = require('node:vm');
const { MARK, isolated, requestReader, send, syntaxError, writeOut } = require('./channel.js');
const { chooseEntries } = require('./entries.js');
const { outlineOf } = require('./outline.js');
const { shellGlobals } = require('./shell.js');
const { codec } = require('./values.js');

const { Array, Buffer, Error, JSON, Object, Reflect, console, process, setImmediate } = globalThis;
/** @type {Record<string, any>} */
const host = globalThis;

const REPORT_ARGUMENTS = 1;
const RELOAD = 2;
const STACK_KILOBYTES = Number(/--stack-size=(\d+)/.exec(process.execArgv.join())?.[1] ?? 0);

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
    const kinds = JSON.parse(readFileSync('kinds.json', 'utf8'));
    this.hasDates = kinds.dates;
    this.givesNumbers = kinds.result.includes('[int]');
    this.outline = isolated(outlineOf)(readFileSync(file, 'utf8'));
    this.source = this.outline.source;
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
  writeOut(MARK);
  prepareGlobals(resolve(file));
  const { parse } = JSON;
  const nextRequest = requestReader();
  const answer = new Answer(file);
  const never = () => false;
  const values = isolated(codec)(parse, Date, types, answer.givesNumbers ? never : Buffer.isBuffer);
  const { has } = answer.outline;
  const waitsForTimers = has('setTimeout', 'setInterval', 'setImmediate', 'then', 'await', 'nextTick');
  let hasOverflowed = false;

  if (answer.flaw) {
    // A module may import, await and return at its top level.
    const isModule = has('import', 'await') || !syntaxError(() => vm.compileFunction(answer.source));
    return send(JSON.stringify({ entries: [], ...(isModule ? {} : { ...answer.flaw, syntax: true }) }));
  }
  if (has('stdin', 'argv')) return send('{"entries":[]}');

  /** @type {ReturnType<typeof chooseEntries>} */
  let chosen;
  try {
    chosen = isolated(chooseEntries)(answer, answer.load(), host);
  } catch (/** @type {any} */ error) {
    const isProgram = error instanceof Exit || error instanceof ReadsInput || error?.code === 'EBADF';
    const { message, line } = values.failure(error, file);
    return send(values.encode(isProgram ? { entries: [] } : { entries: [], error: message, line }));
  }
  const { entries, definitions } = chosen;
  const described = entries.map(({ name, note, most }) => ({ name, note, least: 0, most }));
  const mayActLater = waitsForTimers || has('try', 'process', 'require', 'import');
  send(values.encode({ entries: described, definitions, inputless: true, only_function: !mayActLater }));

  /** @type {(result: any, groups: any[][] | undefined) => string} */
  const returned = (result, groups) =>
    `[${values.encode(result)},${result ? 1 : 0}${groups ? `,${values.encodeArguments(groups)}` : ''}]`;

  /** @type {(error: any, groups: any[][] | undefined) => string} */
  const threw = (error, groups) => {
    if (error instanceof Exit) return returned(undefined, groups);
    const { message, line } = values.failure(error, file);
    hasOverflowed ||= message === 'RangeError: Maximum call stack size exceeded';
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
   * @type {(line: string, request: [entry: number, flags: number, groups: any[][], wanted?: number]) => boolean}
   */
  const call = (line, request) => {
    const entry = entries[request[0]];
    const isExact = entry.isBig !== undefined || values.hasLongNumber(line);
    const exact = isExact ? values.exactGroups(line, entry.isBig ?? never) : request[2];
    const groups = entry.takesDates ? values.withDates(exact) : exact;
    const reported = request[1] & REPORT_ARGUMENTS ? groups : undefined;
    if (!groups) {
      send(`{"unfit":"${exact ? 'there is no such day' : 'a Number cannot hold an integer this large'}"}`);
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
      if (request.length > 3) result = values.cut(result, request[3] ?? 0);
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
   * Serves from this request on, and returns the first that wants the other size of stack.
   * @type {(line: string | undefined, reload: number) => string | undefined}
   */
  const serveWhile = (line, reload) => {
    for (; line !== undefined; line = nextRequest()) {
      const request = parse(line);
      if ((hasOverflowed ? request[1] & RELOAD : 0) !== reload) return line;
      if (!call(line, request)) break;
    }
    return undefined;
  };

  const serve = () => {
    let line = nextRequest();
    // Readings are screened with fresh calls, and a wrong one may recurse without end. After one has, they get less.
    while ((line = serveWhile(line, 0)) !== undefined) line = withShallowStack(() => serveWhile(line, RELOAD));
  };
  serve();
}

module.exports = { Answer, serveFunctions };
