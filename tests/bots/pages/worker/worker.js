importScripts("../shared/rules.js");
onmessage = (event) => setTimeout(() => postMessage(rules(event.data)), 900);
