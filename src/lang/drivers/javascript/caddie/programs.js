// Serves runs of a whole program, each in a new context.
'use strict';

const { readFileSync } = require('node:fs');
const { dirname, resolve } = require('node:path');
const { format, types } = require('node:util');
const vm = require('node:vm');
const { newContext, requestReader, send, syntaxError } = require('./channel.js');
const { isForShell, shellGlobals } = require('./shell.js');

const MODULE_PARAMETERS = ['exports', 'require', 'module', '__filename', '__dirname'];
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
  const missing = Object.getOwnPropertyNames(globalThis).filter((name) => !standard.has(name)).concat(deferring);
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
    send(run.reply ?? '[0]', run.reply?.startsWith('{') ? '' : run.output);
    // A context is freed only once the event loop has turned.
    setImmediate(serve);
  };
  send('{"entries":[]}');
  serve();
}

module.exports = { servePrograms };
