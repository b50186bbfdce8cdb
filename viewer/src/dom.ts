// Every element is made here, from text nodes alone, so that a map's own words can never become markup.

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

export function button(className: string, onClick: () => void, ...children: (Node | string)[]): HTMLButtonElement {
  const element = make("button", className, ...children);
  element.addEventListener("click", onClick);
  return element;
}

export function byId<Type extends HTMLElement = HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

/** The program's messages put names in backticks. */
export function prose(text: string): (Node | string)[] {
  return text.split("`").map((part, index) => (index % 2 === 1 ? make("code", "", part) : part));
}

export type KeyHint = [keys: string, meaning: string];

export function showKeys(hints: KeyHint[]): void {
  byId("keys").replaceChildren(...hints.map(([keys, meaning]) => make("span", "", make("kbd", "", keys), meaning)));
}
