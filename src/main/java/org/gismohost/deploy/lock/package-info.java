/** Freezes a version's play, and checks later revisions against it. */
@NullMarked
package org.gismohost.deploy.lock;

import org.jspecify.annotations.NullMarked;
