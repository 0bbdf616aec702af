// three.js, working in the page's own colour space: tokens match, and no pixel pays for a conversion.
import { ColorManagement } from "../../vendor/three/three.module.js";

ColorManagement.enabled = false;

export * from "../../vendor/three/three.module.js";
