// Transitions, animations and sounds. They end at once to the eye, and say so when their time has come on our clock.

import { Pending } from "./pending.js";

/** @typedef {import("./chance.js").Realm} Realm */
/** @typedef {import("./clock.js").Clock} Clock */

const EVENTS = ["transitionend", "transitioncancel", "animationstart", "animationend", "animationcancel"];
const SOUND_LENGTH = 500;

/** @type {(event: Event) => void} */
const muteIfReal = event => void (event.isTrusted && event.stopImmediatePropagation());

/** @type {(realm: Realm, clock: Clock, stir: () => void) => void} */
export function adoptEffects(realm, clock, stir) {
  for (const type of [...EVENTS, "close"]) realm.addEventListener(type, muteIfReal, true);
  Pending.wrap(realm.Element.prototype, "animate", animation => {
    animation.addEventListener("finish", muteIfReal);
    stir();
    return animation;
  });
  /** @type {(target: EventTarget, type: string, delay: number) => void} */
  const tell = (target, type, delay) =>
    void clock.after(delay, { run: () => target.dispatchEvent(new realm.Event(type)), holds: [target, type] });
  realm.HTMLMediaElement.prototype.play = function () {
    if (!this.loop) tell(this, "ended", SOUND_LENGTH);
    return realm.Promise.resolve();
  };
  realm.speechSynthesis.speak = utterance => tell(utterance, "end", SOUND_LENGTH);
  // Without a real click a browser keeps its synthesiser asleep, and would leave the page waiting for it.
  const { BaseAudioContext, AudioContext, AudioBufferSourceNode, AudioScheduledSourceNode } = realm;
  Object.defineProperty(BaseAudioContext.prototype, "currentTime", { get: () => 0 });
  AudioContext.prototype.resume = () => realm.Promise.resolve();
  AudioScheduledSourceNode.prototype.stop = function (when = 0) {
    if (!(this instanceof AudioBufferSourceNode) || this.loop) tell(this, "ended", 1000 * when);
  };
  AudioBufferSourceNode.prototype.start = function () {
    if (!this.loop) tell(this, "ended", SOUND_LENGTH);
  };
  // A browser tells of these when it next paints, which it never does for us.
  new realm.MutationObserver(changes => {
    for (const { target } of changes)
      if (target instanceof realm.HTMLDialogElement && !target.open) tell(target, "close", 1);
  }).observe(realm.document, { subtree: true, attributeFilter: ["open"] });
}

/** @type {(realm: Realm, clock: Clock) => void} */
export function finishAnimations(realm, clock) {
  for (const animation of realm.document.getAnimations()) {
    if (animation.playState !== "running") continue;
    const length = Number(animation.effect?.getComputedTiming().endTime);
    if (Number.isFinite(length) && animation.playbackRate !== 0) {
      animation.finish();
      const { target, pseudoElement } = /** @type {KeyframeEffect} */ (animation.effect);
      // One that a script has started may have listeners of its own.
      const what = Reflect.get(animation, "transitionProperty") ?? Reflect.get(animation, "animationName") ?? animation;
      const holds = [target, pseudoElement, what, length];
      clock.after(length, { run: () => announceEnd(realm, animation, length / 1000), holds });
    } else {
      animation.finished.catch(() => {});
      animation.cancel();
    }
  }
}

/** @type {(realm: Realm, animation: Animation, elapsedTime: number) => void} */
function announceEnd(realm, animation, elapsedTime) {
  const { target, pseudoElement } = /** @type {KeyframeEffect} */ (animation.effect);
  const details = { bubbles: true, elapsedTime, pseudoElement: pseudoElement ?? "" };
  if (!target?.isConnected) return;
  if (animation instanceof realm.CSSTransition) {
    const propertyName = animation.transitionProperty;
    target.dispatchEvent(new realm.TransitionEvent("transitionend", { ...details, propertyName }));
  } else if (animation instanceof realm.CSSAnimation) {
    const { animationName } = animation;
    target.dispatchEvent(new realm.AnimationEvent("animationend", { ...details, animationName }));
  } else {
    animation.dispatchEvent(new realm.AnimationPlaybackEvent("finish"));
  }
}
