// Runs a script many times, each in a new context of this process. The sandbox's warm.go has the protocol.
// A run gets its own copy of the few parts of Node that contests use. If it asks for any other, it is started cold.
"use strict";
const fs = require("fs");
const path = require("path");
const readline = require("readline");
const { Writable } = require("stream");
const util = require("util");
const vm = require("vm");

const REQUESTS = 3, REPLIES = 4, COLD_STATUS = 199;
// EXITED unwinds a run that has called process.exit.
const EXITED = Symbol("exited");
// With these a script could reach what all runs share, or tell that Node's objects come from another context.
const UNFIT = /__proto__|PrototypeOf|\.constructor\b|\bimport\s*\(|instanceof\s+(Uint8Array|Error|Promise|Object)\b/;
const SHARED = {
  fs: [fs, "readFileSync readSync writeFileSync writeSync appendFileSync existsSync fstatSync statSync"],
  readline: [readline, "createInterface"],
  util: [util, "format inspect"],
};

const cold = () => process.reallyExit(COLD_STATUS);

const file = process.argv[2];
const source = fs.readFileSync(file, "utf8").replace(/^#!/, "//");
// Before Node 20.18 a context's globals are many times as slow, which might pass for a slow script.
if (!vm.constants?.DONT_CONTEXTIFY || UNFIT.test(source) || file.endsWith(".mjs")) cold();
const script = new vm.Script(require("module").wrap(source), { filename: file });

// only returns an object that has no more than the given members.
function only(members) {
  return new Proxy({ __proto__: null, __esModule: undefined, ...members }, {
    get: (own, name) => (name in own ? own[name] : cold()),
  });
}

class Run {
  isOver = false;
  atExit = [];
  cleanUps = [];
  modules = new Map();

  constructor(args) {
    this.global = vm.createContext(vm.constants.DONT_CONTEXTIFY);
    this.process = this.newProcess(args);
    const print = (fd) => this.guarded((...values) => fs.writeFileSync(fd, util.format(...values) + "\n"));
    Object.assign(this.global, this.copy(globalThis, "queueMicrotask clearTimeout clearInterval clearImmediate"), {
      global: this.global,
      process: this.process,
      console: only({ log: print(1), info: print(1), debug: print(1), error: print(2), warn: print(2) }),
      Buffer: only(this.copy(Buffer, "alloc allocUnsafe byteLength concat from isBuffer")),
      performance: only(this.copy(performance, "now")),
      setTimeout: this.tracked(setTimeout, clearTimeout),
      setInterval: this.tracked(setInterval, clearInterval),
      setImmediate: this.tracked(setImmediate, clearImmediate),
    });
    for (const name of absentGlobals) {
      const set = (value) => Object.defineProperty(this.global, name, { value, writable: true });
      Object.defineProperty(this.global, name, { get: cold, set, configurable: true });
    }
  }

  // guarded returns a function that does nothing once the run is over.
  guarded(action) {
    return (...args) => {
      if (this.isOver) throw EXITED;
      return action(...args);
    };
  }

  copy(from, names) {
    return Object.fromEntries(names.split(" ").map((name) => [name, this.guarded((...args) => from[name](...args))]));
  }

  // tracked returns a function whose results are given to release at the end of the run.
  tracked(acquire, release) {
    return this.guarded((...args) => {
      const held = acquire(...args);
      this.cleanUps.push(() => release(held));
      return held;
    });
  }

  newProcess(args) {
    const streams = [];
    const stream = (fd) => ({ get: () => (streams[fd] ??= fd === 0 ? this.newStdin() : this.newOutput(fd)) });
    const on = (event, listener) => {
      if (event !== "exit") cold();
      this.atExit.push(listener);
      return own;
    };
    const own = only({
      ...this.copy(process, "cwd memoryUsage nextTick"),
      hrtime: Object.assign((since) => this.global.Array.from(process.hrtime(since)), this.copy(process.hrtime, "bigint")),
      argv: this.global.Array.of(process.execPath, file, ...args),
      env: { ...environment },
      platform: process.platform,
      exitCode: undefined,
      on,
      once: on,
      exit: (status) => {
        this.end(status);
        throw EXITED;
      },
    });
    return Object.defineProperties(own, { stdin: stream(0), stdout: stream(1), stderr: stream(2) });
  }

  newStdin() {
    const keepsOpen = { read: fs.read, close: (_, done) => done() };
    const stdin = fs.createReadStream(null, { fd: 0, autoClose: false, fs: keepsOpen });
    this.cleanUps.push(() => stdin.destroy());
    return stdin;
  }

  newOutput(fd) {
    const write = this.guarded((chunk, _, done) => done(fs.writeFileSync(fd, chunk)));
    return Object.assign(new Writable({ write }), { fd });
  }

  require(id) {
    const name = id.replace(/^node:/, "");
    if (name === "process") return this.process;
    if (!Object.hasOwn(SHARED, name)) cold();
    if (!this.modules.has(name)) {
      const opens = name === "fs" && { openSync: this.tracked(fs.openSync, fs.closeSync) };
      this.modules.set(name, only({ ...this.copy(...SHARED[name]), ...opens }));
    }
    return this.modules.get(name);
  }

  start() {
    const module = only({ exports: new this.global.Object(), parent: null, filename: file });
    const require = Object.assign((id) => this.require(id), { main: module });
    script.runInContext(this.global).call(module.exports, module.exports, require, module, file, path.dirname(file));
  }

  // end reports the status at once, as a script that goes on after process.exit may never stop.
  end(status) {
    if (this.isOver) return;
    this.process.exitCode = status ?? this.process.exitCode;
    for (const listener of this.atExit.splice(0)) listener(this.process.exitCode ?? 0);
    status = this.process.exitCode ?? 0;
    if (!Number.isInteger(status)) cold();
    this.isOver = true;
    for (const cleanUp of this.cleanUps) cleanUp();
    fs.writeSync(REPLIES, `${(status & 255) << 8} 0 0\n`);
  }
}

const environment = { ...process.env };
// The further globals of Node's that the script may name.
let absentGlobals = [];
const present = new Run([]).global;
absentGlobals = Object.getOwnPropertyNames(globalThis).filter((name) => !(name in present) && source.includes(name));

const request = Buffer.alloc(4096);
let run;

function next() {
  fs.writeSync(REPLIES, "0\n");
  const size = fs.readSync(REQUESTS, request);
  if (size === 0) cold();
  run = new Run(request.toString("utf8", 0, size).split("\0").slice(1));
  run.start();
}

// A cold run tells whether an exception was the script's own, and has the true trace.
process.on("uncaughtException", () => run?.isOver || cold());
process.on("beforeExit", () => {
  setImmediate(next);
  run?.end();
});
