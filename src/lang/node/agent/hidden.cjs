// Sees what the language hides, through the inspector: a function's scopes and bindings, and private fields.
"use strict";

const { FILE_SCOPE } = require("./sources.cjs");

const MAILBOX = "tttMailbox";
const objectGroup = "state";

/** The inspector knows objects by their ids. They pass to and from it through this one. @type {{sent?: unknown, received?: any[]}} */
const mailbox = {};
/** @type {import("node:inspector").Session | undefined} */
let session;
let mailboxId = "";

/** A session in the same thread answers at once. @type {(method: string, parameters: object) => any} */
function ask(method, parameters) {
  let answer;
  session?.post(method, parameters, (_error, result) => (answer = result));
  if (!answer) throw new Error(`the inspector does not answer ${method}`);
  return answer;
}

function connect() {
  session = new (require("node:inspector").Session)();
  session.connect();
  Reflect.set(globalThis, MAILBOX, mailbox);
  mailboxId = ask("Runtime.evaluate", { expression: MAILBOX }).result.objectId;
  Reflect.deleteProperty(globalThis, MAILBOX);
}

/** @type {(functionDeclaration: string, values?: object[]) => any} */
const onMailbox = (functionDeclaration, values) =>
  ask("Runtime.callFunctionOn", { objectId: mailboxId, functionDeclaration, arguments: values, objectGroup }).result;

/** The internal slots and private fields whose names match. @type {(object: object, wanted: RegExp) => [name: string, value: any][]} */
function hiddenProperties(object, wanted) {
  if (!session) connect();
  mailbox.sent = object;
  const { objectId } = onMailbox("function () { return this.sent; }");
  const { internalProperties = [], privateProperties = [] } = ask("Runtime.getProperties", { objectId, ownProperties: true });
  const found = [...internalProperties, ...privateProperties].filter(({ name, value }) => value && wanted.test(name));
  const values = found.map(({ value: { objectId, value, unserializableValue } }) => ({ objectId, value, unserializableValue }));
  onMailbox("function (...values) { this.received = values; }", values);
  ask("Runtime.releaseObjectGroup", { objectGroup });
  return found.map(({ name }, index) => [name, mailbox.received?.[index]]);
}

/** Copies of a function's scopes, from the inside out. @type {(callable: Function) => {description: string, object: object}[]} */
const scopesOf = (callable) => Array.from(hiddenProperties(callable, /Scopes/)[0]?.[1] ?? []);

/** The names at the top level of the file in which a function stands. @type {(callable: Function) => string[]} */
function topLevelNames(callable) {
  const scope = scopesOf(callable).find(({ description }) => FILE_SCOPE.test(description));
  if (!scope) throw new Error("the inspector does not show the file's scope");
  return Object.keys(scope.object).filter((name) => !/^(arguments|this|tttFile|tttType|tttRequire|tttCreate|[.*].*)$/.test(name));
}

/** The variables between a function and its file's top level; null if it is not from a file. @type {(callable: Function) => [string, unknown][] | null} */
function closedOver(callable) {
  const scopes = scopesOf(callable);
  const depth = scopes.findIndex(({ description }) => FILE_SCOPE.test(description));
  return depth < 0 ? null : scopes.slice(0, depth).flatMap(({ object }) => Object.entries(object));
}

/** A bound function's target, `this` and arguments; empty for any other. @type {(callable: Function) => unknown[]} */
const bindings = (callable) => hiddenProperties(callable, /TargetFunction|Bound/).map(([, value]) => value);

/** @type {(object: object) => unknown[]} */
const privateFields = (object) => hiddenProperties(object, /^#/).flat();

module.exports = { bindings, closedOver, privateFields, topLevelNames };
