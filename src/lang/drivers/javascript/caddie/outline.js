// Reads just enough of JavaScript to tell what a source defines and uses.
'use strict';

/** Runs isolated. Where it takes a division for a pattern, or the reverse, only the choice of entries can suffer. */
function outlineOf(/** @type {string} */ source) {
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

  /** @param {string} code */
  function tokenize(code) {
    /** @type {(pattern: RegExp, at: number) => string | undefined} */
    const match = (pattern, at) => Object.assign(pattern, { lastIndex: at }).exec(code)?.[0];
    const [tokens, open] = [/** @type {Token[]} */ ([]), /** @type {string[]} */ ([])];
    for (let at = 0; ; ) {
      const gap = match(GAP, at) ?? '';
      at += gap.length;
      const first = code[at];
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
   * The variables that code reads: those that it never sets, nor has as parameters.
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
    return [...all].filter((name) => !own.has(name));
  }

  const tokens = tokenize(source);
  /** @type {(token: Token, at: number) => boolean} */
  const startsUnnamed = ({ depth, startsLine }, at) => {
    const before = tokens[at - 1];
    const startsStatement = !before || /^[;,}]$/.test(before.text) || (startsLine && endsValue(before));
    return depth === 0 && startsStatement && parametersAt(tokens, at) !== undefined;
  };
  const starts = tokens.filter(startsUnnamed).map(({ at }) => at);
  return {
    /** @param {string[]} words */
    has: (...words) => tokens.some(({ text }) => words.includes(text)),
    variables: new Set(tokens.filter((_, at) => isVariable(tokens, at)).map(({ text }) => text)),
    hasBigInt: tokens.some(({ text }) => /^\d\w*n$|^BigInt$/.test(text)),
    /** The source, with each unnamed function at its top level also stored in the list of that name. */
    keepingUnnamed: (/** @type {string} */ list) =>
      [0, ...starts].map((at, n) => (n ? ` ${list}[${n - 1}]=` : '') + source.slice(at, starts[n])).join(''),

    /**
     * How many arguments a function can use. Its `length` leaves out the optional ones.
     * @param {string} code
     */
    mostArguments(code) {
      const parameters = parametersAt(withoutFunctionNames(tokenize(code)), 0);
      if (!parameters || code.includes('[native code]') || code.includes('arguments')) return null;
      const outer = parameters.filter(({ depth }) => depth === parameters[0].depth).map(({ text }) => text);
      return outer.includes('...') ? null : outer.filter((text) => text === ',').length + Math.min(outer.length, 1);
    },

    /**
     * What each function uses, in the order of the source, and then what the rest of the source does.
     * @type {(functions: {name: string, code: string}[]) => {name: string, uses: string[]}[]}
     */
    definitions(functions) {
      const longestFirst = functions.map(({ code }) => code).sort((a, b) => b.length - a.length);
      const rest = { name: '', code: longestFirst.reduce((left, code) => left.replace(code, '0'), source) };
      const inOrder = [...functions].sort((a, b) => source.lastIndexOf(a.code) - source.lastIndexOf(b.code));
      return [...inOrder, rest].map(({ name, code }) => ({ name, uses: mentions(code) }));
    },
  };
}

module.exports = { outlineOf };
