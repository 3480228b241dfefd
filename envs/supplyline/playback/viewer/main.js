/** Opens the viewer. An address that ends in `#turn=7.5` opens it at that time. */

import { listenToGestures } from "./gestures.js";
import { listenToKeys } from "./keys.js";
import { showLegend } from "./legend.js";
import { showLog } from "./log.js";
import { showMap } from "./map.js";
import { showStandings } from "./standings.js";
import { seek } from "./state.js";
import { showToolbar } from "./toolbar.js";
import { showTransport } from "./transport.js";
import { showUnit } from "./unit.js";

seek(Number(new URLSearchParams(location.hash.slice(1)).get("turn")) || 0);
showToolbar();
showLegend();
showTransport();
showStandings();
showUnit();
showLog();
showMap();
listenToGestures();
listenToKeys();
document.body.dataset.ready = "";
