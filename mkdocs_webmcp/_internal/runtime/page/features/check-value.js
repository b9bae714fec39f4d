// The checks, as a file of their own for a live form to load when it first needs them.

import { problemWith } from "../../core/check.js";

export default problemWith;
