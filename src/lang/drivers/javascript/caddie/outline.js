// Reads just enough of JavaScript to tell what a source defines and uses.
'use strict';

/** Runs isolated. Where it takes a division for a pattern, or the reverse, only the choice of entries can suffer. */
function outlineOf(/** @type {string} */ posted) {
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
   * @param {string[]} methods
   */
  function mentions(code, methods) {
    const tokens = withoutFunctionNames(tokenize(code));
    const [all, own] = [new Set(), new Set()];
    const evaluates = tokens.some(({ text }) => text === 'eval');
    tokens.forEach(({ text }, at) => {
      if (isVariable(tokens, at) || methods.includes(text)) (tokens[at + 1]?.text === '=' ? own : all).add(text);
      else if (evaluates && /^["'`}]/.test(text)) text.match(/[\p{ID_Continue}$]+/gu)?.forEach((word) => all.add(word));
      const parameters = parametersAt(tokens, at) ?? [];
      parameters.forEach(({ text, depth }, place) => {
        const isFirstWord = place === 0 || [',', '...'].includes(parameters[place - 1].text);
        if (isFirstWord && depth === parameters[0].depth) own.add(text);
      });
    });
    return [...all].filter((name) => !own.has(name));
  }

  /** @type {(token: Token, at: number, all: Token[]) => boolean} */
  const startsStatement = ({ depth, startsLine }, at, all) =>
    depth === 0 && (at === 0 || /^[;,}]$/.test(all[at - 1].text) || (startsLine && endsValue(all[at - 1])));

  /**
   * For each class at the top level, and each statement that sets a variable or a part of one, the variables in it.
   * @param {string} code
   */
  function assignments(code) {
    const all = tokenize(code);
    const starts = [...all.keys()].filter((at) => startsStatement(all[at], at, all));
    return starts.flatMap((start, place) => {
      const statement = all.slice(start, starts[place + 1]);
      const isVariableRead = (/** @type {Token} */ _, /** @type {number} */ at) =>
        isVariable(statement, at) && statement[at + 1]?.text !== '=';
      const name = statement.find(({ text }) => !/^(?:var|let|const|class)$/.test(text))?.text ?? '';
      const sets = NAME.test(name) && statement.some(({ text, depth }) => depth === 0 && /^(?:=|class)$/.test(text));
      return sets ? [{ name, uses: statement.filter(isVariableRead).map(({ text }) => text) }] : [];
    });
  }

  /** @type {(token: Token, at: number, all: Token[]) => boolean} */
  const isExport = (token, at, all) =>
    (token.text === 'export' && startsStatement(token, at, all)) ||
    (token.text === 'default' && all[at - 1]?.text === 'export');
  /** @type {(code: string, token: Token) => string} */
  const blanked = (code, { text, at }) => code.slice(0, at) + ' '.repeat(text.length) + code.slice(at + text.length);
  const postedTokens = tokenize(posted);
  const source = postedTokens.filter(isExport).reduce(blanked, posted);
  const tokens = source === posted ? postedTokens : tokenize(source);
  const unnamed = tokens.filter((token, at) => startsStatement(token, at, tokens) && parametersAt(tokens, at));
  const starts = unnamed.map(({ at }) => at);
  return {
    /** With spaces for `export`, as a script may not have it. */
    source,
    words: [...new Set(tokens.map(({ text }) => text))].filter((text) => NAME.test(text)),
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
     * What the source's assignments use, then each function in its order, and then the rest of the source.
     * @type {(functions: {name: string, code: string, isMethod?: boolean}[]) => {name: string, uses: string[]}[]}
     */
    definitions(functions) {
      const methods = functions.filter(({ isMethod }) => isMethod).map(({ name }) => name);
      const longestFirst = [...functions].sort((a, b) => b.code.length - a.code.length);
      let rest = source;
      for (const it of longestFirst) rest = rest.replace(it.code, () => (it.isMethod ? ` ${it.name}` : '0'));
      const inOrder = [...functions].sort((a, b) => source.lastIndexOf(a.code) - source.lastIndexOf(b.code));
      const users = [...inOrder, { name: '', code: rest }];
      return [...assignments(rest), ...users.map(({ name, code }) => ({ name, uses: mentions(code, methods) }))];
    },
  };
}

module.exports = { outlineOf };
