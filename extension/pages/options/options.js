import { addMasthead } from "../shared/page.js";
import { offerAnkiSettings } from "./anki.js";
import { offerReadingSettings } from "./reading.js";

addMasthead("options");
offerReadingSettings();
offerAnkiSettings();
