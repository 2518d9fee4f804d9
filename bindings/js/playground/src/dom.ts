// Text reaches the page only through these, so nothing from a scene is ever parsed as HTML.

export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} called ${id}.`);
  return found;
}

export const part = (id: string): HTMLElement => byId(id, HTMLElement);

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/** Leaves equal text alone, so that a screen reader does not say it again. */
export function setText(id: string, text: string): void {
  const element = part(id);
  if (element.textContent !== text) element.textContent = text;
}

export function onClick(id: string, action: () => void): void {
  part(id).addEventListener("click", action);
}

/** The buttons that have `data-KEY`, each with its value. */
export function buttonsWith(key: string): [HTMLElement, string][] {
  return [...document.querySelectorAll<HTMLElement>(`button[data-${key}]`)].map((button) => [
    button,
    button.dataset[key] ?? "",
  ]);
}

export function markPressed(key: string, chosen: string): void {
  for (const [button, value] of buttonsWith(key)) button.ariaPressed = String(value === chosen);
}

/** Leaves an equal list alone, so that it stays open while someone chooses from it. */
export function setOptions(select: HTMLSelectElement, names: readonly string[]): void {
  const same =
    select.length === names.length && names.every((name, i) => select.options[i]?.value === name);
  if (!same) select.replaceChildren(...names.map((name) => new Option(name, name)));
}

export function showProblem(problem: unknown): void {
  part("problem").hidden = false;
  setText("problem-text", problem instanceof Error ? problem.message : String(problem));
}

export function download(name: string, text: string): void {
  const link = make("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
