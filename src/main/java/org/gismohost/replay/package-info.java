/** The replay format of local and hosted matches (docs/replays.md), and the host's recorder. */
@NullMarked
package org.gismohost.replay;

import org.jspecify.annotations.NullMarked;
