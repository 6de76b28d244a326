// What the shells of V8 and SpiderMonkey, and browsers, give a golfer.
'use strict';

const { readFileSync } = require('node:fs');
const { createRequire, Module } = require('node:module');
const vm = require('node:vm');
const { syntaxError, writeOut } = require('./channel.js');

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
  Object.assign(globalThis, shell, { require: createRequire(path), arguments: process.argv.slice(2) });
  Module.runMain = () => vm.runInThisContext(source, { filename: path });
}

module.exports = { isForShell, prepareShell, shellGlobals };
