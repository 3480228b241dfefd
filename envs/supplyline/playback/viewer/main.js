/** Opens the viewer. An address that ends in `#turn=7.5` opens it at that time. */

import { listenToGestures } from "./controls/gestures.js";
import { listenToKeys } from "./controls/keys.js";
import { showLegend } from "./controls/legend.js";
import { showLog } from "./controls/log.js";
import { showStandings } from "./controls/standings.js";
import { showToolbar } from "./controls/toolbar.js";
import { showTransport } from "./controls/transport.js";
import { showUnit } from "./controls/unit.js";
import { showMap } from "./drawing/map.js";
import { seek } from "./model/state.js";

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
