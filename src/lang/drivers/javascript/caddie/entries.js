// Finds what there is to call in a source that has been loaded.
'use strict';

/**
 * The functions that may be the answer, in each way to call them, and what they use. Runs isolated.
 * @typedef {import('./functions.js').Answer} Answer
 * @typedef {ReturnType<Answer['load']>} Loaded
 * @typedef {(loaded: Loaded) => any} Find
 * @typedef {{name: string, find: Find, value: any, code: string, most: number | null, isMethod?: boolean}} Candidate
 * @param {Answer} answer
 * @param {Loaded} loaded
 * @param {Record<string, any>} host
 */
function chooseEntries(answer, loaded, host) {
  const { outline, codeOf, globalsBefore } = answer;
  const { call } = Function.prototype;
  /** @param {Find} find */
  const valueOf = (find) => {
    try {
      return find(loaded);
    } catch {
      return undefined;
    }
  };
  /** @type {(name: string, find: Find) => Candidate[]} */
  const candidate = (name, find) => {
    const value = valueOf(find);
    if (typeof value !== 'function') return [];
    return [{ name, find, value, code: codeOf(value), most: outline.mostArguments(codeOf(value)) }];
  };
  /** @param {Candidate} found */
  const isWritten = ({ code }) => answer.source.includes(code);
  /** @param {Candidate} found */
  const isNew = (found) => !Object.hasOwn(globalsBefore, found.name) || isWritten(found);

  /**
   * What the source stores in an object or a class. Added to a built-in class, it has its first argument as `this`.
   * @type {(owner: string, find: Find) => Candidate[]}
   */
  const methodsOf = (owner, find) => {
    const isAdded = valueOf(find) === globalsBefore[owner]?.value;
    /** @type {Find} */
    const holder = (now) => (isAdded ? find(now).prototype : find(now));
    const held = valueOf(holder);
    if (held !== Object(held) || held === host) return [];
    const keys = outline.words.filter((key) => Object.hasOwn(held, key));
    return keys.flatMap((key) => candidate(key, (now) => holder(now)[key]).filter(isWritten)).map((method) => {
      /** @type {Find} */
      const bound = (now) => (isAdded ? call.bind(method.find(now)) : method.find(now).bind(holder(now)));
      return { ...method, find: bound, value: bound(loaded), most: isAdded ? null : method.most, isMethod: true };
    });
  };

  const packed = Object.keys(host).filter((name) => !Object.hasOwn(globalsBefore, name));
  const unspoken = outline.has('__proto__') ? ['Array', 'String', 'Number'] : [];
  const names = [...new Set([...outline.variables, ...packed, ...unspoken])];
  const named = names.filter((name) => !/^(?:function|async)$/.test(name)).flatMap((name) => {
    const methods = methodsOf(name, (now) => now.lookup(name));
    const own = candidate(name, (now) => now.lookup(name)).filter(isNew);
    return methods.length && /^class\b/.test(own[0]?.code) ? methods : [...own, ...methods];
  });
  // The last value may be a builtin, a bound function, or an object of methods.
  const last = [...candidate('', (now) => now.last), ...methodsOf('', (now) => now.last)];
  /** @param {Candidate} found */
  const isNamed = ({ value, code }) => named.some((it) => (it.isMethod ? it.code === code : it.value === value));
  named.push(...last.filter((found) => !isNamed(found)));
  const unnamed = [
    ...candidate('', (now) => now.exported),
    ...Object.keys(loaded.unnamed)
      .filter((key) => key !== 'lookup')
      .flatMap((key) => candidate('', (now) => now.unnamed[key]))
      .reverse(),
  ];
  const functions = unnamed.length ? unnamed : named;

  /** @type {{note: string, isBig?: (place: number) => boolean, takesDates?: boolean}[]} */
  const ways = [{ note: '' }, { note: 'BigInt arguments', isBig: () => true }];
  if (outline.hasBigInt) {
    ways.push({ note: 'a BigInt first', isBig: (place) => place === 0 });
    ways.push({ note: 'BigInts after the first', isBig: (place) => place > 0 });
  }
  if (answer.hasDates) ways.push({ note: 'dates', takesDates: true });
  const entries = ways.flatMap((way) => functions.map((found) => ({ ...found, ...way })));
  return { entries, definitions: unnamed.length ? [] : outline.definitions(named) };
}

module.exports = { chooseEntries };
