// Converts between JSON and the answer's values.
'use strict';

/**
 * Runs isolated.
 * @param {typeof JSON.parse} parse The answer's realm's, so that arguments are its own arrays.
 * @param {DateConstructor} Day That realm's too.
 * @param {typeof import('node:util').types} types
 * @param {(value: any) => boolean} isBuffer Whether it is one that stands for a text.
 */
function codec(parse, Day, types, isBuffer) {
  const [MOST_ITEMS, MOST_DEPTH, MOST_SHOWN] = [1e6, 100, 300];
  const { Array, BigInt, JSON, Number, Object, String, Symbol } = globalThis;
  const TEXT_OR_NUMBER = /"(?:[^"\\]+|\\.)*"|[-\d][-+.\deE]*/g;
  const HALF_A_PAIR = /\p{Surrogate}/u;
  const ZEROS = /(( 00:00:00)?\.000)?Z$/;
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
    if (types.isDate(value) && value.toJSON()) return quote(value.toJSON().replace('T', ' ').replace(ZEROS, ''));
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
  function itemsOf(sequence, wanted = Infinity) {
    const items = [];
    for (const item of sequence) {
      if (items.push(item) > MOST_ITEMS) throw new RangeError('the result has more than a million items');
      if (items.length >= wanted) break;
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

  /**
   * The same lists, with a Date for each text such as 2020-02-29. Nothing, if one of those days does not exist.
   * @type {(value: any) => any}
   */
  function withDates(value) {
    if (typeof value === 'string' && /^\d{4}-\d\d-\d\d$/.test(value)) {
      return new Day(value).toJSON()?.startsWith(value) ? new Day(value) : undefined;
    }
    for (let at = 0; Array.isArray(value) && at < value.length; at++) {
      if ((value[at] = withDates(value[at])) === undefined) return undefined;
    }
    return value;
  }

  return {
    encode,
    exactGroups,
    withDates,
    /** @type {(value: any, wanted: number) => any} */
    cut: (value, wanted) => (value?.next && value[Symbol.iterator] ? itemsOf(value, wanted) : value),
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

module.exports = { codec };
