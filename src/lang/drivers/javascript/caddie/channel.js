// Requests and records, and the realms in which the driver works.
'use strict';

const { readSync, writeSync } = require('node:fs');
const vm = require('node:vm');

const { Buffer } = globalThis;
const MARK = process.env.CADDIE_MARK ?? '';
delete process.env.CADDIE_MARK;

/** @param {string} text */
function writeOut(text) {
  /** @type {Buffer | undefined} Needed only if the text is not written at once. */
  let bytes;
  for (let done = 0, length = Buffer.byteLength(text); done < length; ) {
    try {
      done += done ? writeSync(1, (bytes ??= Buffer.from(text)), done) : writeSync(1, text);
    } catch (/** @type {any} */ error) {
      if (error.code !== 'EAGAIN') throw error;
    }
  }
}

/** @type {(json: string, printed?: string) => void} */
function send(json, printed = '') {
  writeOut(`${printed}\0\x1e${MARK}${json}\n`);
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

module.exports = { MARK, isolated, newContext, requestReader, send, syntaxError, writeOut };
