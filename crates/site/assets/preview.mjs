// In a page that is being worked on: reloads it after a build, and shows the build's progress and errors.

/** @typedef {{ version: string, progress: string | null, error: string | null, isFinal: boolean, isHosted: boolean }} News */

const VERSION = new URL(import.meta.url).search.slice(1);
const KNOWS_HOST = document.querySelector('meta[name="turnchart-host"]') !== null;
const NOTE_MS = 10000;
const INTERVAL_MS = 300;
const LOOK = 'color: #f1e8da; background: #1a1511; font: 14px/1.5 ui-monospace, monospace; border-radius: 10px;';

const note = document.createElement('p');
note.role = 'status';
note.style.cssText = `${LOOK} position: fixed; bottom: 0; z-index: 99; margin: 12px; padding: 8px 14px; pointer-events: none;`;
const dialog = document.createElement('dialog');
dialog.ariaLabel = 'Build errors';
dialog.style.cssText = `${LOOK} width: min(110ch, 90vw); max-width: none; padding: 20px; overflow: auto; border: 2px solid #ff9a8c;`;
const close = dialog.appendChild(document.createElement('button'));
close.textContent = 'Close';
close.style.cssText = `${LOOK} float: right; min-height: 0; padding: 2px 12px; border: 1px solid;`;
close.onclick = () => dialog.close();
const heading = dialog.appendChild(document.createElement('strong'));
heading.style.color = '#ff9a8c';
const details = dialog.appendChild(document.createElement('pre'));
details.style.cssText = 'font: inherit; margin: 16px 0 0;';
/** @type {string | null} */
let shown = null;
/** When this page learnt that there is a host. */
let hostedAt = Infinity;

/**
 * @param {string | null} error
 * @returns {void}
 */
function showError(error) {
  // One that was closed stays closed, so that the last good build can be played.
  if (error === shown) return;
  shown = error;
  if (error === null) return dialog.remove();
  const [first, ...rest] = error.split('\n');
  heading.textContent = first[0].toUpperCase() + first.slice(1);
  details.textContent = rest.join('\n').replace(/^\n+/, '');
  dialog.close();
  document.body.appendChild(dialog).showModal();
}

/**
 * @param {string} text
 * @returns {void}
 */
function showNote(text) {
  if (note.textContent !== text) note.textContent = text;
  if (!text) note.remove();
  else if (!note.isConnected) document.body.append(note);
}

/**
 * @param {News} news
 * @returns {string}
 */
function hostNote(news) {
  if (KNOWS_HOST || !news.isHosted) return '';
  hostedAt = Math.min(hostedAt, Date.now());
  return Date.now() < hostedAt + NOTE_MS ? 'Online play is ready. Reload the page for it.' : '';
}

for (;;) {
  /** @type {News | undefined} */
  const news = await fetch('preview.json').then((response) => response.json()).catch(() => undefined);
  if (news?.version && news.version !== VERSION) {
    location.reload();
    break;
  }
  const progress = news?.progress ?? null;
  const building = VERSION ? 'Building.' : 'Building. The first time takes a few minutes.';
  showNote(!news ? 'The server has stopped.' : progress === null ? hostNote(news) : `${building} ${progress}`);
  showError(progress === null ? (news?.error ?? null) : null);
  if (news?.isFinal && !note.isConnected) break;
  await new Promise((wake) => setTimeout(wake, news ? INTERVAL_MS : 5 * INTERVAL_MS));
}
