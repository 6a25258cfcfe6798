// What this browser remembers. With storage turned off, it lasts as long as the page.
function storage(name) {
  try {
    return window[name] ?? {};
  } catch {
    return {};
  }
}

export const memory = storage("localStorage");
// This is forgotten when the tab is closed.
export const tabMemory = storage("sessionStorage");
