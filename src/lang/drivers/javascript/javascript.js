// Loads an answer in JavaScript and calls it, or runs it as a warm program.
// Preloaded by `node --require`, it lets a plain run use what the shells of V8 and SpiderMonkey offer.
// Each part keeps the globals that it needs as they are at the start, since an answer may replace them.

if (require.main !== module) require('./caddie/shell.js').prepareShell();
else if (process.argv[3] === 'program') require('./caddie/programs.js').servePrograms(process.argv[2]);
else require('./caddie/functions.js').serveFunctions(process.argv[2]);
