// The tabs beside the list. The arrow keys move between them.
import { byId } from "../common/dom.js";

const tabs = [...document.querySelectorAll("[role=tab]")];
const panelOf = (tab) => tab.getAttribute("aria-controls");
let onOpen = () => {};

export const openPanel = () => panelOf(tabs.find((tab) => tab.ariaSelected === "true"));

export function startTabs(listener) {
  onOpen = listener;
}

export function openTab(panel) {
  for (const tab of tabs) {
    const isOpen = panelOf(tab) === panel;
    Object.assign(tab, { ariaSelected: isOpen, tabIndex: isOpen ? 0 : -1 });
    byId(panelOf(tab)).hidden = !isOpen;
    if (isOpen) tab.focus();
  }
  onOpen();
}

tabs.forEach((tab, at) => {
  tab.onclick = () => openTab(panelOf(tab));
  tab.onkeydown = ({ key }) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
    if (step) openTab(panelOf(tabs.at((at + step) % tabs.length)));
  };
});
