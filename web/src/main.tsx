import { render } from "preact";
import { App } from "./App";
import "./style.css";

const root = document.getElementById("app");
root?.replaceChildren();
if (root) render(<App />, root);

// Browsers offer service workers only on secure addresses. Without one, the page still works online.
if (import.meta.env.PROD && "serviceWorker" in navigator) {
  navigator.serviceWorker.register("./offline.js").catch(() => undefined);
}
