// What every page does: guard its forms, and send the verdicts that wait in this browser.
import "./forms.js";
import { sendLeftBehind } from "./judging/left-behind.js";

sendLeftBehind();
