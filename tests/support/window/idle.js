// Tells when a page in the real window has nothing left to do.
window.untilIdle ??= (() => {
  // These end when the person or their agent is done, and the page is at rest meanwhile.
  const OPEN_ENDED = /pick_|save_|set_up|run_round|evaluate|write_decisions|explain|test_agent/;
  // Longer timers wait for the person; these only put work off until after a paint.
  const BRIEF_MS = 100;
  const { fetch, setTimeout, clearTimeout } = window;
  const pending = new Set();
  let hasChanged = false;

  // Tauri sends each command as a request.
  window.fetch = (address, options) => {
    const response = fetch(address, options);
    if (!OPEN_ENDED.test(address)) pending.add(response);
    return response.finally(() => {
      hasChanged = pending.delete(response) || hasChanged;
    });
  };
  window.setTimeout = (run, delay = 0, ...values) => {
    const timer = setTimeout(() => {
      pending.delete(timer);
      run(...values);
    }, delay);
    if (delay <= BRIEF_MS) pending.add(timer);
    return timer;
  };
  window.clearTimeout = (timer) => {
    pending.delete(timer);
    clearTimeout(timer);
  };

  const noteChange = () => {
    hasChanged = true;
  };
  const everything = { subtree: true, childList: true, characterData: true };
  new MutationObserver(noteChange).observe(document.body, everything);
  addEventListener("scroll", noteChange, true);

  const ends = ({ effect, playState }) =>
    playState === "running" && Number.isFinite(effect.getComputedTiming().endTime);
  const isBusy = () =>
    hasChanged ||
    pending.size > 0 ||
    document.querySelector("[aria-busy=true]") ||
    document.getAnimations().some(ends) ||
    [...document.images].some(({ complete }) => !complete);

  // Two frames: what an observer is told in one, React shows in the next.
  return async (beforeEachLook) => {
    do {
      hasChanged = false;
      beforeEachLook?.();
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
    } while (isBusy());
  };
})();
